#pragma once

#include <QWidget>
#include <functional>
#include <vector>

namespace opscope {

// Covers the window while files are dragged over it, with a field for each thing that a drop can do.
class DropTargets final : public QWidget {
 public:
  struct Target {
    QString title;
    std::function<void(const QStringList& paths)> take;
  };

  explicit DropTargets(QWidget* parent);

  // Points are in the parent's coordinates.
  void offer(const QRect& area, std::vector<Target> targets);
  void follow(QPoint pointer);
  void drop(QPoint pointer, const QStringList& paths);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  std::vector<Target> targets_;
  size_t pointed_ = 0;
};

}  // namespace opscope
