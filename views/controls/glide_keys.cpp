#include "views/controls/glide_keys.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QWheelEvent>
#include <algorithm>
#include <cmath>

#include "views/controls/overlay.h"

namespace opscope {
namespace {

std::optional<size_t> glideKeyOf(const QKeyEvent& event) {
  constexpr std::array<quint32, 4> kScanCodes = {25, 38, 39, 40};  // As X11 and Wayland number the keys.
  constexpr std::array<quint32, 4> kLetters = {Qt::Key_W, Qt::Key_A, Qt::Key_S, Qt::Key_D};
  const QString platform = QGuiApplication::platformName();
  const bool byPlace = event.nativeScanCode() != 0 && (platform == "xcb" || platform.startsWith("wayland"));
  const auto& codes = byPlace ? kScanCodes : kLetters;
  const auto* code = std::ranges::find(codes, byPlace ? event.nativeScanCode() : static_cast<quint32>(event.key()));
  return code == codes.end() ? std::nullopt : std::optional<size_t>(code - codes.begin());
}

}  // namespace

double zoomFactorOfWheel(int angle) {
  constexpr double kZoomPerNotch = 1.35;
  return std::pow(kZoomPerNotch, angle / static_cast<double>(QWheelEvent::DefaultDeltasPerStep));
}

GlideKeys::GlideKeys(QWidget* view) : QObject(view), view_(view) {
  timer_.setInterval(16);
  timer_.setTimerType(Qt::PreciseTimer);
  connect(&timer_, &QTimer::timeout, this, &GlideKeys::glide);
  qApp->installEventFilter(this);
}

bool GlideKeys::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::WindowDeactivate) held_ = {};
  if (event->type() != QEvent::KeyPress && event->type() != QEvent::KeyRelease) return false;
  const auto& key = static_cast<const QKeyEvent&>(*event);
  const auto* target = qobject_cast<QWidget*>(watched);
  const std::optional<size_t> index = glideKeyOf(key);
  if (!index || target == nullptr) return false;
  if (event->type() == QEvent::KeyRelease) {
    if (!key.isAutoRepeat()) held_[*index] = false;
    return false;
  }
  const bool takesKeys =
      qobject_cast<const QLineEdit*>(target) != nullptr || qobject_cast<const Overlay*>(target) != nullptr;
  if (!view_->isVisible() || target->window() != view_->window() || takesKeys ||
      key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)) {
    return false;
  }
  if (key.isAutoRepeat()) return true;
  Keys tapped{};
  tapped[*index] = held_[*index] = true;
  move(tapped, 1);
  heldFor_.start();
  lastMs_ = 0;
  timer_.start();
  return true;
}

void GlideKeys::glide() {
  constexpr qint64 kTapMs = 90;
  if (held_ == Keys{} || !view_->isVisible()) {
    held_ = {};
    return timer_.stop();
  }
  const qint64 now = heldFor_.elapsed();
  const double seconds = static_cast<double>(std::min<qint64>(now - std::exchange(lastMs_, now), 50)) / 1000;
  const double stepsPerSecond = std::min(8 + (static_cast<double>(now) / 80), 24.0);
  if (now > kTapMs) move(held_, seconds * stepsPerSecond);
}

void GlideKeys::move(const Keys& keys, double steps) {
  constexpr double kZoomPerStep = 1.25;
  constexpr double kPanPerStep = 0.08;
  const auto [in, left, out, right] = keys;
  emit moved(std::pow(kZoomPerStep, (in ? steps : 0) - (out ? steps : 0)),
             ((right ? steps : 0) - (left ? steps : 0)) * kPanPerStep);
}

}  // namespace opscope
