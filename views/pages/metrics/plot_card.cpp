#include "views/pages/metrics/plot_card.h"

#include <algorithm>

#include "model/text/numbers.h"
#include "views/canvas/icons.h"
#include "views/canvas/series_painter.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/state/view_state.h"

namespace opscope {
namespace {

using Drawing = PlottedSeries::Drawing;

constexpr int kAxisWidth = 58;
constexpr int kEntryHeight = 20;
constexpr int kCurvesHeight = 116;
constexpr int kBarsHeight = 24;
constexpr int kBandPitch = 16;
constexpr int kLaneGap = 4;
constexpr int kRulerHeight = 20;

int heightOfLane(const PlottedSeries& series) {
  if (series.drawing == Drawing::Bars) return kBarsHeight;
  return kBandPitch * (series.drawing == Drawing::Bits ? std::max(static_cast<int>(series.bands.size()), 1) : 1);
}

int legendColumns(double width) { return std::max(static_cast<int>(width / 260), 1); }

int heightOf(const Plot& plot, const std::vector<PlottedSeries>& series, double width) {
  const auto entries = static_cast<int>(plot.curves.size() + plot.capacities.size());
  int height =
      entries == 0 ? 0 : ((((entries - 1) / legendColumns(width)) + 1) * kEntryHeight) + 12 + kCurvesHeight + kLaneGap;
  for (const size_t lane : plot.lanes) height += kEntryHeight + heightOfLane(series[lane]) + kLaneGap;
  return height + kRulerHeight - kLaneGap;
}

bool concerns(const Throttling& throttling, const Plot& plot, const Profile& profile) {
  const auto isOwn = [&](size_t series) { return profile.series[series].group == throttling.group; };
  return std::ranges::any_of(plot.curves, isOwn) || std::ranges::any_of(plot.lanes, isOwn);
}

class PlotPainter {
 public:
  PlotPainter(Canvas& canvas, const QRectF& body, const Document& document, const Plot& plot, const PlotLook& look)
      : canvas_(canvas),
        painter_(canvas.painter),
        theme_(canvas.theme),
        profile_(document.profile()),
        series_(document.index().series),
        throttling_(document.index().throttling),
        plot_(plot),
        look_(look),
        body_(body),
        y_(body.top()) {}

  void paint() {
    // What a higher neighbour leaves over goes to the curves, or else to the bars.
    const double surplus = body_.height() - heightOf(plot_, series_, body_.width());
    const bool hasCurves = !plot_.curves.empty() || !plot_.capacities.empty();
    if (hasCurves) paintCurves(kCurvesHeight + surplus);
    const double extra = hasCurves ? 0 : std::floor(surplus / static_cast<double>(plot_.lanes.size()));
    for (const size_t lane : plot_.lanes) paintLane(lane, extra);
    paintRuler(y_ - kLaneGap);
  }

 private:
  QRectF take(double height) {
    const QRectF rect(body_.left() + kAxisWidth, y_, body_.width() - kAxisWidth, height);
    y_ += height + kLaneGap;
    canvas_.timePlots.push_back(rect);
    return rect;
  }
  SeriesPainter painterOn(const QRectF& rect) const { return {painter_, rect, look_.range, theme_}; }

  QString valueOf(const PlottedSeries& plotted) const {
    const auto [series, levels] = plotted.values(look_.asRates);
    if (look_.cursor) {
      const Sample* sample = sampleAt(series, *look_.cursor);
      return sample == nullptr ? "–" : qt(formatSample(series, *sample));
    }
    if (plotted.drawing == Drawing::Bars) return "sum " + qt(formatValue(plotted.sum, series.unit));
    return plotted.drawing == Drawing::Curve ? "peak " + qt(formatValue(levels.extremes().high, series.unit))
                                             : QString();
  }

  void paintEntry(const QRectF& rect, size_t index, std::optional<QColor> colour) {
    const PlottedSeries& plotted = series_[index];
    const bool pinned = look_.pinned.contains(index);
    if (profile_.hasTimeAxis()) {
      canvas_.link(rect.adjusted(-4, 0, 4, 0), [index](ViewState& state) { state.togglePinned(index); });
    }
    canvas_.explain(rect, [&] {
      const Series& series = plotted.series();
      QStringList lines = {lineOf(series.description), qt(countOf(std::ssize(series.samples), "sample") + ", " +
                                                          std::string(idOf(series.semantic)))};
      if (profile_.hasTimeline()) lines << (pinned ? "Click to unpin it" : "Click to pin it in the timeline");
      lines.removeAll(QString());
      return HoverCard{lineOf(plotted.label), std::nullopt, lines};
    });
    if (colour) fillRounded(painter_, {rect.left(), rect.center().y() - 2, 12, 4}, *colour, 2);
    const double value =
        drawLine(painter_, rect, valueOf(plotted),
                 {monoFont(text_size::kAxis), look_.cursor ? theme_.text : theme_.muted, Qt::AlignRight});
    const QRectF room = rect.adjusted(colour ? 18 : 0, 0, -std::max(value, 80.0) - (pinned ? kIconSize + 6 : 6), 0);
    const double name = drawLine(painter_, room, lineOf(plotted.label),
                                 {textFont(text_size::kTable), theme_.text, Qt::AlignLeft, Qt::ElideMiddle});
    if (pinned)
      paintIcon(painter_, {room.left() + name + 3, rect.top() + 2, kIconSize, kIconSize}, "pin", theme_.accent);
  }

  void paintCurves(double height) {
    constexpr double kColumnGap = 20;
    std::vector<size_t> members = plot_.curves;
    members.insert(members.end(), plot_.capacities.begin(), plot_.capacities.end());
    const auto colourOf = [&](size_t place) {
      return place < plot_.curves.size() ? theme_.seriesColour(place) : theme_.muted;
    };
    const auto columns = static_cast<size_t>(legendColumns(body_.width()));
    const double pitch = (body_.width() + kColumnGap) / static_cast<double>(columns);
    for (size_t place = 0; place < members.size(); ++place) {
      if (place > 0 && place % columns == 0) y_ += kEntryHeight;
      paintEntry({body_.left() + (static_cast<double>(place % columns) * pitch), y_, pitch - kColumnGap, kEntryHeight},
                 members[place], colourOf(place));
    }
    y_ += kEntryHeight + 12;
    const QRectF rect = take(height);
    const ValueAxis axis =
        ValueAxis::linear(axisOf(plot_, series_, look_.asRates), series_[members[0]].values(look_.asRates).series.unit,
                          qRound(height / 22));
    axis.paintAtLeft(painter_, rect, theme_);
    const bool areas = plot_.hint == PlotHint::Memory && !plot_.cumulative;
    for (size_t place = members.size(); place-- > 0;) {
      using enum SeriesPainter::Style;
      painterOn(rect).curve(series_[members[place]].values(look_.asRates), axis, colourOf(place),
                            place >= plot_.curves.size() ? Dashed : (areas ? Area : Line));
    }
    paintOverlays(rect);
  }

  // At the right of a lane's name, as far as there is room.
  void paintStateKey(const PlottedSeries& plotted) {
    const TextStyle style{textFont(text_size::kAxis), theme_.muted, Qt::AlignRight};
    const double limit = body_.left() + widthOf(lineOf(plotted.label), textFont(text_size::kTable)) + 32;
    QRectF line(body_.left(), y_, body_.width(), kEntryHeight);
    for (size_t place = 0; place < plotted.bands.size(); ++place) {
      const QString label = qt(plotted.bands[place].label);
      const double left = line.right() - widthOf(label, style.font) - kSwatchSize - 4;
      if (left < limit) return;
      drawLine(painter_, line, label, style);
      fillRounded(painter_, {left, y_ + 5, kSwatchSize, kSwatchSize}, theme_.seriesColour(place), 2);
      line.setRight(left - 10);
    }
  }

  void paintLane(size_t index, double extra) {
    const PlottedSeries& plotted = series_[index];
    paintEntry({body_.left(), y_, body_.width(), kEntryHeight}, index, std::nullopt);
    if (plotted.drawing == Drawing::States && !look_.cursor) paintStateKey(plotted);
    y_ += kEntryHeight;
    const QRectF rect = take(heightOfLane(plotted) + (plotted.drawing == Drawing::Bars ? extra : 0));
    const auto label = [&](double top, const QString& text) {
      drawLine(painter_, {body_.left() - 12, top, kAxisWidth + 6, kBandPitch - 2}, text,
               {textFont(text_size::kAxis), theme_.muted, Qt::AlignRight});
    };
    QRectF row(rect.topLeft(), QSizeF(rect.width(), kBandPitch - 2));
    if (plotted.drawing == Drawing::Bars) {
      const PlottedSeries::Values values = plotted.values(false);
      label(rect.top() - 2, qt(formatValue(values.levels.extremes().high, plot_.unit)));
      painterOn(rect).bars(values, theme_.seriesColour(0));
    } else if (plotted.bands.empty()) {
      label(row.top(), "none set");
      painterOn(row).band(plotted.known, theme_.faintRule());
    }
    for (size_t place = 0; place < plotted.bands.size(); ++place) {
      const Band& band = plotted.bands[place];
      if (plotted.drawing == Drawing::States) {
        painterOn(row).band(band.times, theme_.seriesColour(place), qt(band.label));
        continue;
      }
      label(row.top(), qt(band.label));
      painterOn(row).band(plotted.known, theme_.faintRule());
      painterOn(row).band(band.times, theme_.seriesColour(0));
      row.translate(0, kBandPitch);
    }
    paintOverlays(rect);
  }

  void paintOverlays(const QRectF& rect) {
    const SeriesPainter plot = painterOn(rect);
    for (const Throttling& one : throttling_) {
      if (concerns(one, plot_, profile_)) plot.band(one.times, theme_.throttleTint());
    }
    const std::vector<Dump>& dumps = profile_.report.dumps;
    double last = rect.left();
    for (size_t index = 0; index < dumps.size(); ++index) {
      const double x = dumps[index].restart ? plot.xOf(static_cast<Ticks>(index) * Clock::kTicksPerDump) : last;
      if (x >= last + 1 && x < rect.right())
        drawVerticalRule(painter_, last = x, rect.top(), rect.bottom(), theme_.warning);
    }
    if (const auto& dragged = look_.dragged) {
      painter_.fillRect(
          QRectF(QPointF(plot.xOf(dragged->begin), rect.top()), QPointF(plot.xOf(dragged->end), rect.bottom())),
          translucent(theme_.accent, 0.18));
    }
    if (look_.cursor) drawVerticalRule(painter_, plot.xOf(*look_.cursor), rect.top(), rect.bottom(), theme_.text);
  }

  void paintRuler(double top) {
    const double left = body_.left() + kAxisWidth;
    const PixelScale scale{look_.range, std::max(qRound(body_.right() - left), 1)};
    const Ruler ruler =
        profile_.hasTimeAxis() ? rulerFor(scale, profile_.clock) : rulerFor(scale, profile_.report.dumps);
    opscope::paintRuler(painter_, ruler, {body_.left(), top, body_.width(), kRulerHeight}, left, theme_);
    if (!look_.cursor) return;
    const QFont font = textFont(text_size::kAxis);
    const QRectF line(body_.left(), top + 4, body_.width(), 16);
    const QString text = cursorText(scale);
    const double width = widthOf(text, font) + 10;
    const QRectF chip(std::min(left + scale.xOf(*look_.cursor) - (width / 2), line.right() + 12 - width), line.top(),
                      width, 16);
    painter_.fillRect(chip.adjusted(-22, 0, 22, 0) & line, theme_.canvas);
    fillRounded(painter_, chip, theme_.text, 3);
    drawLine(painter_, chip, text, {font, theme_.canvas, Qt::AlignHCenter});
  }

  QString cursorText(const PixelScale& scale) const {
    const Clock& clock = profile_.clock;
    if (profile_.hasTimeAxis())
      return qt(formatTimeAtStep(clock.toNs(*look_.cursor), clock.toNs(scale.range.length()) / scale.pixels));
    const std::vector<Dump>& dumps = profile_.report.dumps;
    const Dump& dump = dumps[std::min(static_cast<size_t>(*look_.cursor / Clock::kTicksPerDump), dumps.size() - 1)];
    return QString("step %1%2").arg(dump.step).arg(dump.restart ? ", after a restart" : "");
  }

  Canvas& canvas_;
  QPainter& painter_;
  const Theme& theme_;
  const Profile& profile_;
  const std::vector<PlottedSeries>& series_;
  const std::vector<Throttling>& throttling_;
  const Plot& plot_;
  const PlotLook& look_;
  QRectF body_;
  double y_;
};

QString noteOf(const Plot& plot, const Document& document, bool asRates) {
  const Profile& profile = document.profile();
  if (plot.cumulative) return asRates ? "the rate of a running total" : "growth since the first sample";
  if (plot.hint == PlotHint::Memory && plot.curves.size() > 1) return "overlaid, not stacked";
  const auto shades = [&](const Throttling& one) { return concerns(one, plot, profile); };
  if (std::ranges::any_of(document.index().throttling, shades)) return "shaded: throttled";
  const auto restarts = std::ranges::count_if(profile.report.dumps, &Dump::restart);
  return restarts > 0 ? "an orange line marks a restart" : "";
}

}  // namespace

Card plotCard(const Document& document, const Plot& plot, const std::shared_ptr<const PlotLook>& look) {
  return {lineOf(plot.title), noteOf(plot, document, look->asRates), Card::Width::Column,
          [document, plot](int width) { return heightOf(plot, document.index().series, width); },
          [document, plot, look](Canvas& canvas, const QRectF& body) {
            PlotPainter(canvas, body, document, plot, *look).paint();
          }};
}

}  // namespace opscope
