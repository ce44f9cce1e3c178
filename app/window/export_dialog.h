#pragma once

#include <QLineEdit>

#include "model/session/opening.h"
#include "views/controls/overlay.h"
#include "views/figures/request.h"
#include "views/state/latest_job.h"

class QLabel;

namespace opscope {

// A preview of a figure, the choices for it, and the command that gives the same picture.
class ExportDialog final : public Overlay {
  Q_OBJECT

 public:
  // It opens on the first of `requests`, and offers the others.
  ExportDialog(QWidget* window, Document document, Origin origin, std::vector<FigureRequest> requests);

  bool busy() const { return job_.busy(); }
  // Without the program's name.
  QStringList arguments(const QString& output) const;
  void saveAs(const QString& path);

 private:
  class Preview;

  QWidget* buildChoices();
  void analyse();
  void refresh();
  void askForPath();
  Figure titledFigure() const;
  QString suggestedName() const;

  Document document_;
  Origin origin_;
  std::vector<FigureRequest> requests_;
  size_t request_ = 0;
  size_t preset_ = 0;
  size_t format_ = 0;
  size_t theme_ = 0;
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
