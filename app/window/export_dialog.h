#pragma once

#include <QLineEdit>

#include "model/session/opening.h"
#include "views/controls/overlay.h"
#include "views/state/latest_job.h"
#include "views/view_spec.h"

class QLabel;

namespace opscope {

// A preview of a figure, the choices for it, and the command that gives the same picture.
class ExportDialog final : public Overlay {
  Q_OBJECT

 public:
  ExportDialog(QWidget* window, Document document, Origin origin, const ViewSpec& view, ViewOptions options);

  bool busy() const { return job_.busy(); }
  // Without the program's name.
  QStringList arguments(const QString& output) const;
  void saveAs(const QString& path);

 private:
  class Preview;

  QWidget* buildChoices();
  QString sizeText() const;
  void analyse();
  void refresh();
  void askForPath();
  Figure titledFigure() const;
  QString suggestedName() const;

  Document document_;
  Origin origin_;
  const ViewSpec* view_;
  ViewOptions viewOptions_;
  const SizePreset* preset_ = sizePresets().data();
  const char* suffix_ = "png";
  const Theme* theme_ = &Theme::light();
  FigureOptions options_;
  std::optional<Figure> figure_;
  Preview* preview_;
  QLineEdit* title_ = new QLineEdit;
  QLabel* size_;
  QLabel* command_;
  LatestJob job_;
};

// As a picture, and as SVG for programs that take it.
void copyFigure(const Figure& figure, const FigureOptions& options);

}  // namespace opscope
