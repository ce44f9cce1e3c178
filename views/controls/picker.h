#pragma once

#include <QListWidget>
#include <functional>
#include <vector>

#include "views/controls/overlay.h"

namespace opscope {

// A list that narrows as one types: the command palette, and the way to find a track.
class Picker final : public Overlay {
  Q_OBJECT

 public:
  struct Choice {
    QString name;
    QString hint;  // Shown at the right.
    std::function<void()> run;
  };

  Picker(QWidget* window, const QString& prompt, std::vector<Choice> choices);

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void narrow(const QString& text);
  void choose(const QListWidgetItem* item);

  std::vector<Choice> choices_;
  QListWidget* list_ = new QListWidget;
};

}  // namespace opscope
