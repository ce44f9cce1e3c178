#include "views/pages/ops/breakdown_painter.h"

#include <algorithm>

#include "model/text/numbers.h"
#include "views/canvas/phases.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/cards/op_columns.h"

namespace opscope {
namespace {

constexpr int kLeastCardWidth = 270;
constexpr int kGap = 12;
constexpr int kPhaseBarHeight = 12;
constexpr int kTitleHeight = 36;
constexpr int kBarPitch = 22;

}  // namespace

BreakdownLayout::BreakdownLayout(const Profile& profile, const OpReport& report, const QRect& bounds, size_t mostBars)
    : profile_(&profile),
      bounds_(bounds),
      selfNs_(report.breakdown.selfNs),
      phaseNs_(report.breakdown.phaseNs),
      guessedClasses_(report.breakdown.guessedClasses) {
  if (report.section == Section::Untimed) return;
  const Breakdown& breakdown = report.breakdown;
  addTiles(report);
  phasesTop_ = qRound(tiles_.back().rect.bottom()) + kGap;
  const Theme& any = Theme::light();
  const int legend = qRound(drawPartsLegend(nullptr, bounds, phaseParts(profile, phaseNs_, any), any));
  const int top = phasesTop_ + (legend > 0 ? kPhaseBarHeight + legend + kGap : 0);
  const auto heightFor = [&](size_t bars) {
    return kTitleHeight + (static_cast<int>(std::clamp<size_t>(bars, 1, mostBars)) * kBarPitch) + 10;
  };
  if (const int half = (bounds.width() - kGap) / 2; half >= kLeastCardWidth) {
    classesCard_ =
        QRect(bounds.left(), top, half, heightFor(std::max(breakdown.classes.size(), breakdown.categories.size())));
    categoriesCard_ = classesCard_.translated(bounds.width() - half, 0);
  } else {
    classesCard_ = QRect(bounds.left(), top, bounds.width(), heightFor(breakdown.classes.size()));
    categoriesCard_ = {classesCard_.bottomLeft() + QPointF(0, kGap),
                       QSizeF(bounds.width(), heightFor(breakdown.categories.size()))};
  }
  height_ = qRound(categoriesCard_.bottom()) - bounds.top();
  addBars(breakdown.classes, true, mostBars);
  addBars(breakdown.categories, false, mostBars);
}

void BreakdownLayout::addTiles(const OpReport& report) {
  const auto add = [&](const QString& title, double ns, const QString& note, const char* explanation) {
    tiles_.push_back({{}, {title, qt(profile_->clock.format(ns)), note, explanation}});
  };
  const auto shareOf = [](double part, double whole, const char* base) {
    return qt(formatPercent(whole > 0 ? part / whole : 0)) + " of " + base;
  };
  const Breakdown& breakdown = report.breakdown;
  add(qt(titleOf(report.section)) + ", self time", selfNs_,
      qt(profile_->clock.kind == Clock::Kind::Samples ? "each at least 1 ms" : countOf(breakdown.calls, "call")),
      "Summed over threads, streams and devices, so it can exceed the wall time");
  if (profile_->executions > 0) {
    add("In one execution", selfNs_ / static_cast<double>(profile_->executions),
        "the mean of " + qt(formatCount(profile_->executions)), "The self time over the number of executions");
  }
  if (!phaseNs_.empty()) {
    add("Overhead", breakdown.overheadNs, shareOf(breakdown.overheadNs, selfNs_, "self time"),
        "Preparing ops, and the executor's own time");
  }
  if (const auto& times = report.devices) {
    add("Device idle", times->idleNs, shareOf(times->idleNs, times->spanNs, "device time"),
        "Time between a device's first op and its last in which none of its streams works, summed over devices");
    if (times->commNs > 0) {
      add("Communication", times->commNs, qt(formatPercent(times->overlapNs / times->commNs)) + " beside compute",
          "Time in which a device communicates, and the share of it in which that device also computes");
    }
  }
  if (const auto& ns = breakdown.rematerialisedNs) {
    add("Rematerialised", *ns, shareOf(*ns, selfNs_, "self time"),
        "Ops that compute again what was dropped to save memory");
  }
  if (const auto& ns = breakdown.offDutyNs; ns && (*ns > 0 || report.section == Section::DeviceOps)) {
    add("Off duty", *ns, shareOf(*ns, selfNs_, "self time"), "Infeed, outfeed, host transfers and megacore fusions");
  }
  const std::vector<QRectF> rects = headlineRects(static_cast<int>(tiles_.size()), bounds_);
  for (size_t index = 0; index < tiles_.size(); ++index) tiles_[index].rect = rects[index];
}

void BreakdownLayout::addBars(const std::vector<Share>& shares, bool areClasses, size_t mostBars) {
  const QRectF card = areClasses ? classesCard_ : categoriesCard_;
  for (size_t index = 0; index < shares.size(); ++index) {
    const Share& share = shares[index];
    if (index < mostBars) {
      const QString name = qt(share.name);
      bars_.push_back({QRectF(card.left() + 8, card.top() + kTitleHeight + (static_cast<double>(index) * kBarPitch),
                              card.width() - 16, kBarPitch),
                       labelOf({.name = share.name}, areClasses ? GroupBy::Class : GroupBy::Category), share, 0,
                       areClasses ? "class:" + name : (name.contains(' ') ? "cat:\"" + name + '"' : "cat:" + name)});
    } else {
      bars_.back().share += share;
      bars_.back().name = QString("%1 others").arg(index + 2 - mostBars);
      bars_.back().query.clear();
    }
  }
  const std::span<Bar> own = std::span(bars_).last(std::min(shares.size(), mostBars));
  for (Bar& bar : own) bar.fullNs = std::max(own.front().share.selfNs, own.back().share.selfNs);
}

void BreakdownLayout::paintPhases(QPainter& painter, const Theme& theme) const {
  const std::vector<BarPart> parts = phaseParts(*profile_, phaseNs_, theme);
  const QRectF bar(bounds_.left(), phasesTop_, bounds_.width(), kPhaseBarHeight);
  drawStackedBar(painter, bar, parts, theme);
  drawPartsLegend(&painter, bar.translated(0, kPhaseBarHeight + 4), parts, theme);
}

void BreakdownLayout::paint(QPainter& painter, const Theme& theme, const Bar* hovered) const {
  if (height_ == 0) return;
  const TextStyle quiet{textFont(text_size::kTable), theme.muted};
  const bool sampled = profile_->clock.kind == Clock::Kind::Samples;
  for (const Tile& tile : tiles_) tile.headline.paint(painter, tile.rect, theme);
  paintPhases(painter, theme);
  const QString classes = guessedClasses_ ? "By class, guessed from names" : "Self time by class";
  const QString categories = guessedClasses_ ? "By likely type" : "By the producer's category";
  for (const bool isLeft : {true, false}) {
    const QRectF card = isLeft ? classesCard_ : categoriesCard_;
    drawCard(painter, card, theme.canvas, theme.rule);
    drawLine(painter, {card.left() + kCardPadding, card.top() + 4, card.width() - kCardPadding, kTitleHeight - 4},
             isLeft ? classes : categories, {textFont(text_size::kBody, QFont::DemiBold), theme.text});
  }
  for (const Bar& bar : bars_) {
    if (&bar == hovered) fillRounded(painter, bar.rect, theme.panel, 4);
    const QRectF room = bar.rect.adjusted(8, 0, -8, 0);
    const double nameWidth = std::clamp(room.width() * 0.3, 106.0, 190.0);
    drawLine(painter, {room.topLeft(), QSizeF(nameWidth - 8, kBarPitch)}, bar.name, {quiet.font, theme.text});
    constexpr double kLeastWidthWithTime = 290;  // Below it, the bar matters more.
    const bool withTime = room.width() >= kLeastWidthWithTime;
    const QRectF track(room.left() + nameWidth, room.center().y() - 5,
                       room.width() - nameWidth - (withTime ? (sampled ? 150 : 120) : 52), 10);
    if (track.width() > 8) drawClassBar(painter, track, bar.share.byClassNs, bar.fullNs, theme);
    if (withTime)
      drawLine(painter, room.adjusted(0, 0, -52, 0), qt(profile_->clock.format(bar.share.selfNs)),
               {monoFont(text_size::kTable), theme.text, Qt::AlignRight});
    drawLine(painter, room, qt(formatPercent(selfNs_ > 0 ? bar.share.selfNs / selfNs_ : 0)),
             {monoFont(text_size::kTable), theme.muted, Qt::AlignRight});
  }
}

}  // namespace opscope
