#include "app/window/drop_targets.h"

#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/style.h"

namespace opscope {

DropTargets::DropTargets(QWidget* parent) : QWidget(parent) { hide(); }

void DropTargets::offer(const QRect& area, std::vector<Target> targets) {
  targets_ = std::move(targets);
  setGeometry(area);
  show();
  raise();
}

void DropTargets::follow(QPoint pointer) {
  const auto count = static_cast<int>(targets_.size());
  // Above the fields are the tabs, where a drop opens.
  pointed_ =
      pointer.y() < y() ? 0 : static_cast<size_t>(std::clamp((pointer.x() - x()) * count / width(), 0, count - 1));
  update();
}

void DropTargets::drop(QPoint pointer, const QStringList& paths) {
  hide();
  if (targets_.empty()) return;
  follow(pointer);
  targets_[pointed_].take(paths);
}

void DropTargets::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = currentTheme();
  QPainter painter(this);
  painter.fillRect(rect(), translucent(theme.canvas, 0.85));
  painter.setRenderHint(QPainter::Antialiasing);
  const double pitch = (width() - 12.0) / static_cast<double>(targets_.size());
  for (size_t index = 0; index < targets_.size(); ++index) {
    const QRectF field(12 + (static_cast<double>(index) * pitch), 12, pitch - 12, height() - 24);
    const QColor ink = index == pointed_ ? theme.accent : theme.muted;
    painter.setPen(QPen(ink, 2, Qt::DashLine));
    painter.setBrush(index == pointed_ ? theme.selectionTint() : theme.panel);
    painter.drawRoundedRect(field, kCornerRadius, kCornerRadius);
    drawLine(painter, field, targets_[index].title,
             {textFont(text_size::kHeadline, QFont::DemiBold), ink, Qt::AlignHCenter});
  }
}

}  // namespace opscope
