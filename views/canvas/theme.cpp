#include "views/canvas/theme.h"

#include <QStringList>
#include <cmath>

namespace opscope {
namespace {

// Shaping would draw the "128x64" of a kernel's name with a times sign, and "->" as an arrow.
const auto kPlainGlyphs = static_cast<QFont::StyleStrategy>(QFont::NoSubpixelAntialias | QFont::PreferNoShaping);

double luminanceOf(const QColor& colour) {
  const auto linear = [](double value) {
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  };
  return (0.2126 * linear(colour.redF())) + (0.7152 * linear(colour.greenF())) + (0.0722 * linear(colour.blueF()));
}

double contrastOf(const QColor& one, const QColor& other) {
  const double ratio = (luminanceOf(one) + 0.05) / (luminanceOf(other) + 0.05);
  return std::max(ratio, 1 / ratio);
}

}  // namespace

const Theme& Theme::light() {
  static const Theme kLight = {
      .isDark = false,
      .canvas = 0xFFFFFF,
      .panel = 0xF5F6F8,
      .rule = 0xE1E4EA,
      .text = 0x1A1E26,
      .muted = 0x5A6372,
      .accent = 0x1460CC,
      .warning = 0xB5400F,
      .faster = 0x0B63B8,
      .classes = {0x156CE5, 0x4EBAFA, 0x633092, 0x339E84, 0x862F4D, 0xE6B113, 0xD65B1A, 0xB4B9C2}};
  return kLight;
}

const Theme& Theme::dark() {
  static const Theme kDark = {
      .isDark = true,
      .canvas = 0x15181E,
      .panel = 0x1D2129,
      .rule = 0x2E3440,
      .text = 0xE7EAF0,
      .muted = 0x9BA4B4,
      .accent = 0x7AA8FF,
      .warning = 0xFF9A62,
      .faster = 0x6DB8FF,
      .classes = {0x578FF9, 0xAFE1FD, 0x7F53C1, 0x46C794, 0xEA8EBB, 0xF5D25B, 0xE96E20, 0x646B78}};
  return kDark;
}

QColor Theme::edgeOf(OpClass opClass) const {
  const QColor fill = fillOf(opClass);
  return !isDark && contrastOf(fill, canvas) < 3 ? mixed(fill, text, 0.82) : fill;
}

QColor Theme::selectionTint() const { return mixed(accent, canvas, isDark ? 0.2 : 0.12); }

QColor Theme::strongRule() const { return mixed(muted, canvas, 0.4); }

QColor Theme::faintRule() const { return mixed(rule, canvas, 0.5); }

QColor Theme::throttleTint() const { return translucent(warning, isDark ? 0.2 : 0.14); }

QColor Theme::seriesColour(size_t number) const {
  constexpr std::array kOrder = {OpClass::Matmul, OpClass::Comm,      OpClass::Elementwise, OpClass::Attention,
                                 OpClass::Copy,   OpClass::Reduction, OpClass::Conv};
  constexpr std::array kStrengths = {1.0, 0.55, 0.78, 0.35};
  return mixed(fillOf(kOrder[number % kOrder.size()]), canvas, kStrengths[number / kOrder.size() % kStrengths.size()]);
}

QColor mixed(const QColor& colour, const QColor& ground, double share) {
  const auto channel = [&](int top, int bottom) { return qRound(bottom + ((top - bottom) * share)); };
  return {channel(colour.red(), ground.red()), channel(colour.green(), ground.green()),
          channel(colour.blue(), ground.blue())};
}

QColor translucent(QColor colour, double opacity) {
  colour.setAlphaF(static_cast<float>(opacity));
  return colour;
}

QColor heatColour(double share) {
  constexpr std::array<QRgb, 5> kStops = {0x440154, 0x3B528B, 0x21918C, 0x5EC962, 0xFDE725};
  const double place = std::clamp(share, 0.0, 1.0) * (kStops.size() - 1);
  const size_t below = std::min(static_cast<size_t>(place), kStops.size() - 2);
  return mixed(kStops[below + 1], kStops[below], place - static_cast<double>(below));
}

QColor inkOn(const QColor& ground) {
  return contrastOf(ground, Qt::black) >= contrastOf(ground, Qt::white) ? Qt::black : Qt::white;
}

QFont textFont(int pixels, QFont::Weight weight) {
  QFont font(QStringList{"Inter", "Noto Sans", "DejaVu Sans"});
  font.setStyleHint(QFont::SansSerif, kPlainGlyphs);
  font.setHintingPreference(QFont::PreferVerticalHinting);
  font.setPixelSize(pixels);
  font.setWeight(weight);
  return font;
}

QFont monoFont(int pixels) {
  QFont font = textFont(pixels);
  font.setFamilies({"JetBrains Mono", "DejaVu Sans Mono"});
  font.setStyleHint(QFont::Monospace, kPlainGlyphs);
  return font;
}

}  // namespace opscope
