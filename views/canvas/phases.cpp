#include "views/canvas/phases.h"

#include "model/text/numbers.h"
#include "views/canvas/text.h"

namespace opscope {

std::vector<BarPart> phaseParts(const Profile& profile, std::span<const double> ns, const Theme& theme) {
  std::vector<BarPart> parts;
  double strength = 1;
  for (MeasureId id = 0; id < ns.size(); ++id) {
    const Measure& measure = profile.measures[id];
    if (!measure.isPhase()) continue;
    QColor colour = measure.kind == Measure::Kind::Work ? theme.accent : theme.fillOf(OpClass::Other);
    if (measure.kind == Measure::Kind::Preparation)
      colour = mixed(theme.warning, theme.canvas, std::exchange(strength, strength * 0.66));
    parts.push_back({lineOf(measure.name), ns[id], colour});
  }
  return parts;
}

void drawPhaseBar(QPainter& painter, const QRectF& rect, const Profile& profile, std::span<const double> ns,
                  const Theme& theme) {
  drawStackedBar(painter, rect, phaseParts(profile, ns, theme), theme);
}

QString describePhases(const Profile& profile, std::span<const double> ns) {
  QStringList lines;
  for (const BarPart& part : phaseParts(profile, ns, Theme::light()))
    lines << part.name + ": " + qt(formatDuration(part.ns));
  return lines.join('\n');
}

}  // namespace opscope
