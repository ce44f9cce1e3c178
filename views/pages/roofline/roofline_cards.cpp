#include "views/pages/roofline/roofline_cards.h"

#include "model/text/numbers.h"
#include "views/canvas/axes.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/cards/card_grid.h"
#include "views/cards/table_card.h"
#include "views/state/view_state.h"

namespace opscope {
namespace {

QString flopsText(std::optional<double> rate) { return rate ? qt(formatWithPrefix(*rate, "FLOP/s")) : "–"; }
QString bandwidthText(std::optional<double> rate) { return rate ? qt(formatWithPrefix(*rate, "B/s")) : "–"; }

// A peak that was typed in the wrong unit is far outdone.
QString shareText(double share) { return share < 10 ? qt(formatPercent(share)) : ">1,000%"; }

HoverCard hoverOf(const Profile& profile, const RooflinePoint& point) {
  const OpRow& row = point.row;
  QStringList lines = {lineOf(row.shape), qt(formatDuration(row.work.ns) + " in " + countOf(row.count, "call")),
                       flopsText(row.work.flopsPerSecond()) + ", " + bandwidthText(row.work.bytesPerSecond())};
  if (const auto& ofPeak = point.ofPeak)
    lines << shareText(ofPeak->share) + " of the " + qt(idOf(ofPeak->bound)) + " peak"
          << (ofPeak->share > 1 ? qt(kOverPeak) : "");
  lines.removeAll(QString());
  return {labelOf(profile, row.name), profile.ops[row.op].opClass, lines};
}

Action pick(const Roofline& roofline, const RooflinePoint& point) {
  return [row = point.row, by = roofline.by](ViewState& state) { state.pickOp(row, false, by); };
}

class Chart {
 public:
  Chart(Canvas& canvas, const QRectF& body, const Profile& profile, const Roofline& roofline)
      : canvas_(canvas), profile_(profile), roofline_(roofline), plot_(body.adjusted(84, 10, -16, -38)) {
    ValueRange rates;
    for (const RooflinePoint& point : roofline.points) {
      if (!point.intensity()) continue;
      intensities_.extend({*point.intensity() / 1.5, *point.intensity() * 1.5});
      rates.extend({*point.row.work.flopsPerSecond() / 1.5, *point.row.work.flopsPerSecond() * 1.5});
      shown_.push_back(&point);
    }
    if (const auto ridge = roofline.ridge()) intensities_.extend({*ridge / 2, *ridge * 3});
    if (!intensities_.valid()) intensities_ = {1, 100};
    for (const double intensity : {intensities_.low, intensities_.high}) {
      if (const auto roof = roofline.attainableAt(intensity)) rates.extend({*roof, *roof * 1.5});
    }
    across_ = ValueAxis::logarithmic(
        intensities_, [](double value) { return formatWithPrefix(value, ""); }, qRound(plot_.width() / 60));
    up_ = ValueAxis::logarithmic(
        rates, [](double value) { return formatWithPrefix(value, "FLOP/s"); }, qRound(plot_.height() / 24));
  }

  void paint() {
    QPainter& painter = canvas_.painter;
    across_.paintBelow(painter, plot_, canvas_.theme);
    up_.paintAtLeft(painter, plot_, canvas_.theme);
    drawLine(painter, {plot_.left(), plot_.bottom() + 20, plot_.width(), 18}, "FLOP for each byte",
             {font_, canvas_.theme.muted, Qt::AlignHCenter});
    painter.setRenderHint(QPainter::Antialiasing);
    paintRoof();
    // The largest first, so that the small ones lie on top.
    for (const RooflinePoint* point : shown_) {
      const QRectF dot = dotOf(*point);
      painter.setPen(QPen(canvas_.theme.canvas, 1));
      painter.setBrush(translucent(canvas_.theme.fillOf(profile_.ops[point->row.op].opClass), 0.8));
      painter.drawEllipse(dot);
      canvas_.link(dot, pick(roofline_, *point));
      canvas_.explain(dot.adjusted(-2, -2, 2, 2), [&] { return hoverOf(profile_, *point); });
      taken_.push_back(dot);
    }
    for (const RooflinePoint* point : std::span(shown_).first(std::min<size_t>(shown_.size(), 6)))
      label(labelOf(profile_, point->row.name), dotOf(*point), canvas_.theme.muted);
    if (shown_.empty())
      drawLine(painter, plot_, "No op in this scope both computes and moves data.",
               {font_, canvas_.theme.muted, Qt::AlignHCenter});
  }

 private:
  QPointF placeOf(double intensity, double rate) const { return {across_.xOf(intensity, plot_), up_.yOf(rate, plot_)}; }

  QRectF dotOf(const RooflinePoint& point) const {
    const double radius = 3 + (9 * std::sqrt(point.row.work.ns / shown_[0]->row.work.ns));
    return {placeOf(*point.intensity(), *point.row.work.flopsPerSecond()) - QPointF(radius, radius),
            QSizeF(2 * radius, 2 * radius)};
  }

  void paintRoof() {
    const Peaks& peaks = roofline_.peaks;
    if (!peaks.flopsPerSecond && !peaks.bytesPerSecond) return;
    QPolygonF roof;
    const double first = std::max(across_.lowest(), peaks.bytesPerSecond ? up_.lowest() / *peaks.bytesPerSecond : 0);
    for (const double intensity : {first, roofline_.ridge().value_or(first), intensities_.high}) {
      roof << placeOf(intensity, *roofline_.attainableAt(intensity));
    }
    if (peaks.flopsPerSecond) roof << QPointF(plot_.right(), roof.back().y());
    canvas_.painter.setPen(QPen(canvas_.theme.text, 1.5));
    canvas_.painter.drawPolyline(roof);
    for (qsizetype corner = 0; corner + 1 < roof.size(); ++corner) {
      const QLineF line(roof[corner], roof[corner + 1]);
      const int pieces = qRound(line.length() / 6) + 1;
      for (int piece = 0; piece <= pieces; ++piece)
        taken_.emplace_back(line.pointAt(static_cast<double>(piece) / pieces) - QPointF(1, 1), QSizeF(2, 2));
    }
    const auto above = [&](QPointF end, const QString& text) {
      const double width = widthOf(text, font_);
      taken_.emplace_back(std::max(end.x() - width, plot_.left()), end.y() - 18, width, 16);
      drawLine(canvas_.painter, taken_.back(), text, {font_, canvas_.theme.text});
    };
    if (peaks.flopsPerSecond)
      above(roof.back(),
            flopsText(peaks.flopsPerSecond) +
                (roofline_.roof.computeOrigin == PeakOrigin::Table ? " in " + qt(idOf(roofline_.format)) : ""));
    if (peaks.bytesPerSecond)
      above((roof[0] + roof[roofline_.ridge() ? 1 : 2]) / 2, bandwidthText(peaks.bytesPerSecond));
  }

  // Beside the dot, where there is room.
  void label(const QString& text, const QRectF& dot, const QColor& colour) {
    const QSizeF size(std::min(widthOf(text, font_), 180.0), 14);
    for (const QPointF corner :
         {QPointF(dot.right() + 4, dot.center().y() - 7), QPointF(dot.left() - 4 - size.width(), dot.center().y() - 7),
          QPointF(dot.right() + 2, dot.bottom() + 1)}) {
      const QRectF rect(corner, size);
      if (!plot_.contains(rect) ||
          std::ranges::any_of(taken_, [&](const QRectF& other) { return other.intersects(rect); }))
        continue;
      drawLine(canvas_.painter, taken_.emplace_back(rect), text, {font_, colour});
      return;
    }
  }

  const QFont font_ = textFont(text_size::kAxis);
  Canvas& canvas_;
  const Profile& profile_;
  const Roofline& roofline_;
  QRectF plot_;
  ValueRange intensities_;
  ValueAxis across_;
  ValueAxis up_;
  std::vector<const RooflinePoint*> shown_;
  std::vector<QRectF> taken_;
};

Card opsCard(const Profile& profile, const Roofline& roofline) {
  constexpr size_t kMostRows = 10;
  CardTable table{.nameTitle = "Op", .columns = {{"Time", 76}, {"Achieved", 112}, {"Bandwidth", 92}, {"FLOP/B", 68}}};
  if (roofline.ridge()) table.columns.insert(table.columns.end(), {{"Of peak", 76}, {"Bound by", 76}});
  for (const RooflinePoint& point : std::span(roofline.points).first(std::min(roofline.points.size(), kMostRows))) {
    const OpRow& row = point.row;
    table.rows.push_back({.cells = {labelOf(profile, row.name), qt(formatDuration(row.work.ns)),
                                    flopsText(row.work.flopsPerSecond()), bandwidthText(row.work.bytesPerSecond()),
                                    point.intensity() ? qt(formatSignificant(*point.intensity())) : "–",
                                    point.ofPeak ? shareText(point.ofPeak->share) : "–",
                                    point.ofPeak ? qt(idOf(point.ofPeak->bound)) : "–"},
                          .note = lineOf(row.shape),
                          .swatch = profile.ops[row.op].opClass,
                          .hover = hoverOf(profile, point),
                          .action = pick(roofline, point)});
  }
  const QString note =
      roofline.points.size() > kMostRows ? QString("%1 of %2").arg(kMostRows).arg(roofline.points.size()) : QString();
  return tableCard("Ops with a cost, by time", note, std::move(table), Card::Width::Full);
}

}  // namespace

Cards rooflineCards(const Profile& profile, const std::shared_ptr<const Roofline>& roofline) {
  QStringList notes = {"log axes", "area: time"};
  notes.prepend(lineOf(originText(roofline->roof)));
  if (roofline->roof.computeOrigin && !roofline->peaks.flopsPerSecond) notes << "none for these ops' type";
  const auto unplotted =
      std::ranges::count_if(roofline->points, [](const RooflinePoint& point) { return !point.intensity(); });
  if (unplotted > 0) notes << qt(countOf(unplotted, "op")) + " without FLOPs only in the table";
  const Card chart{
      roofline->estimated ? "Roofline, estimated from shapes" : "Roofline",
      notes.join(" · "),
      Card::Width::Full,
      [](int /*width*/) { return 340; },
      [&profile, roofline](Canvas& canvas, const QRectF& body) { Chart(canvas, body, profile, *roofline).paint(); },
      true};
  Cards cards = {chart};
  if (std::ranges::any_of(roofline->points,
                          [](const RooflinePoint& point) { return point.ofPeak && point.ofPeak->share > 1; }))
    cards.push_back(paragraphCard({}, qt(kOverPeak) + '.'));
  if (!roofline->points.empty()) cards.push_back(opsCard(profile, *roofline));
  return cards;
}

Figure rooflineFigure(const Profile& profile, const Scope& scope, const std::shared_ptr<const Roofline>& roofline) {
  Figure figure = figureOf(profile, scope);
  figure.title = "How close the ops come to the hardware's limits";
  for (const RooflinePoint& point : roofline->points) figure.legend.insert(profile.ops[point.row.op].opClass);
  setBody(figure, rooflineCards(profile, roofline));
  return figure;
}

}  // namespace opscope
