#include "views/pages/compare/compare_cards.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/digest/compare/wording.h"
#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/cards/card_grid.h"
#include "views/cards/headlines.h"

namespace opscope {
namespace {

using Kind = RunItem::Kind;

Card overallCard(const Comparison& comparison) {
  const Difference& change = comparison.overall;
  const auto shown = [&](double ns) { return qt(formatFigure(comparison, ns, Unit::Nanoseconds)); };
  const QString measure = qt(comparison.measure).toLower();
  const auto repeats = std::ssize(comparison.baselineFiles);
  const QString sign = change.added() == 0 ? "" : (change.added() > 0 ? "+" : "−");
  if (const ComparedItem* peak = peakInPlaceOfTime(comparison)) {
    return headlinesCard(
        {{"Baseline", qt(formatBytes(peak->change.base)), "peak memory"},
         {"New", qt(formatBytes(peak->change.next)), "peak memory"},
         {"Change", qt(formatChange(comparison, peak->change, Unit::Bytes)), lineOf(peak->item().name)}});
  }
  return headlinesCard(
      {{"Baseline", shown(change.base), repeats > 1 ? "the mean of " + qt(countOf(repeats, "run")) : measure},
       {"New", shown(change.next), measure},
       {"Change", sign + shown(std::abs(change.added())), qt(overallVerdictText(comparison))},
       {"Noise", change.noise ? "±" + shown(*change.noise) : "unknown",
        change.noise ? "95% prediction interval" : "needs repeats of the baseline"}});
}

// The two breakdowns by class, on one scale.
Card breakdownsCard(const std::shared_ptr<const Comparison>& comparison) {
  constexpr int kPitch = 28;
  EnumSet<OpClass> present;
  struct Bar {
    const char* name;
    std::array<double, kOpClasses.size()> byClassNs{};
    double ns = 0;
  };
  Bar base{"Baseline"};
  Bar next{"New"};
  for (const ComparedItem& row : comparison->classes) {
    present.insert(row.item().opClass);
    base.ns += base.byClassNs[static_cast<size_t>(row.item().opClass)] = row.change.base;
    next.ns += next.byClassNs[static_cast<size_t>(row.item().opClass)] = row.change.next;
  }
  return {"Time by class", "self time " + qt(basisText(*comparison)), Card::Width::Full,
          [=](int width) {
            return (2 * kPitch) + qRound(drawLegend(nullptr, QRectF(0, 0, width, 0), present, Theme::light()));
          },
          [=](Canvas& canvas, const QRectF& body) {
            QRectF line(body.topLeft(), QSizeF(body.width(), 20));
            for (const Bar& bar : {base, next}) {
              drawLine(canvas.painter, line, bar.name, {textFont(text_size::kTable), canvas.theme.text});
              drawClassBar(canvas.painter, line.adjusted(72, 0, -96, 0), bar.byClassNs, std::max(base.ns, next.ns),
                           canvas.theme);
              drawLine(canvas.painter, line, qt(formatFigure(*comparison, bar.ns, Unit::Nanoseconds)),
                       {monoFont(text_size::kTable), canvas.theme.text, Qt::AlignRight});
              line.translate(0, kPitch);
            }
            drawLegend(&canvas.painter, line, present, canvas.theme);
          }};
}

}  // namespace

QString sidesOf(const Comparison& comparison) {
  const auto& files = comparison.baselineFiles;
  return displayNameOf(qt(comparison.nextFile)) + " against " +
         (files.size() == 1 ? displayNameOf(qt(files[0]))
                            : qt(countOf(std::ssize(files), "repeat")) + " of the baseline");
}

QString titleOfRows(std::optional<GroupBy> by) {
  return qt(titleOf(by == GroupBy::Shape ? GroupBy::OperatorShape : by.value_or(GroupBy::Name)));
}

Cards compareCards(const std::shared_ptr<const Comparison>& comparison, const CompareLook& look) {
  Cards cards = {overallCard(*comparison),
                 paragraphCard({}, qt(fmt::format("{}", fmt::join(caveatsOf(*comparison), " "))))};
  const auto addRows = [&](const QString& title, const QString& note,
                           const std::function<bool(const ComparedItem&)>& wanted) {
    RowChoice choice = chooseRows(comparison->items, look.mostRows, [&](const ComparedItem& row) {
      return wanted(row) && look.filter.matchesName(row.item().name);
    });
    // Or what got faster would lie below all that stayed the same.
    std::ranges::stable_partition(choice.rows,
                                  [](const ComparedItem* row) { return row->change.verdict != Verdict::Same; });
    if (!choice.rows.empty())
      cards.push_back(
          changesCard(title, note, {comparison, choice.rows, qt(remainderText(choice)), look.opened, look.open}));
  };
  const auto ofKind = [](Kind kind) { return [kind](const ComparedItem& row) { return row.item().kind == kind; }; };
  const QString basis = qt(basisText(*comparison));
  const QString ranked = "by added self time " + basis + (comparison->overall.noise ? " · band: noise" : "");
  // The sections cover the same wall time, so their rows are never ranked together.
  const auto addSections = [&](const QString& start, const QString& note, auto wanted) {
    for (const Section section : kListedSections) {
      const QString title =
          qt(titleOf(section)) + (comparison->by ? " by " + titleOfRows(comparison->by).toLower() : "");
      addRows(start.isEmpty() ? title : start + title.toLower(), note, [&](const ComparedItem& row) {
        return row.item().kind == Kind::Op && row.item().section == section && wanted(row.change.verdict);
      });
    }
  };
  addSections({}, ranked, [](Verdict /*any*/) { return true; });
  addRows("Classes", ranked, ofKind(Kind::Class));
  if (!comparison->classes.empty()) cards.push_back(breakdownsCard(comparison));
  addSections("Added and removed ", basis,
              [](Verdict verdict) { return verdict == Verdict::Added || verdict == Verdict::Removed; });
  addRows("Metrics", "totals " + basis, ofKind(Kind::Metric));
  addRows("Counters", basis, ofKind(Kind::Counter));
  addRows("Memory", {}, ofKind(Kind::Memory));
  return cards;
}

Figure compareFigure(const std::shared_ptr<const Comparison>& comparison, const CompareLook& look) {
  Figure figure{.title = qt(headlineOf(*comparison)), .subtitle = sidesOf(*comparison), .footer = footerOf({})};
  Cards cards = compareCards(comparison, {.filter = look.filter, .opened = look.opened});
  cards.erase(cards.begin());  // The title has its figures.
  setBody(figure, cards);
  return figure;
}

}  // namespace opscope
