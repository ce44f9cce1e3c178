#include "model/tables/memory_columns.h"
#include "model/text/numbers.h"
#include "views/cards/headlines.h"
#include "views/inspector/stack_rows.h"
#include "views/pages/memory/memory_look.h"
#include "views/state/view_state.h"

namespace opscope {
namespace {

constexpr size_t kMostRows = 10;

Card figuresCard(const MemoryLook& look) {
  const MemoryStudy& study = *look.study;
  const Heap& heap = look.heap();
  const Moment moment = study.state.moment;
  std::vector<Headline> headlines = {
      {"Peak", bytesText(heap.live[study.peak]), look.whenOf(study.peak),
       heap.dump ? "Of the bytes that were asked for\nIn blocks, as max_memory_allocated() counts, it is " +
                       bytesText(heap.dump->peakBlockBytes)
                 : "The most that was in use"}};
  if (moment != study.peak)
    headlines.push_back({"At the cursor", bytesText(heap.live[moment]), look.whenOf(moment), "In use then"});
  if (!heap.reserved.empty())
    headlines.push_back({"Reserved", bytesText(heap.reserved[moment]), "at the cursor",
                         "Held from the driver\nWhat is not allocated of it is mostly a harmless cache"});
  if (heap.dump)
    headlines.push_back({"Stranded", bytesText(strandedBytesOf(study.segments)), "at the cursor",
                         "Free, but in segments that also have a live block, so it cannot be given back"});
  headlines.push_back({"Alive", qt(formatCount(std::ssize(study.state.alive))),
                       qt("of " + countOf(std::ssize(heap.allocations), "allocation")), "At the cursor"});
  return headlinesCard(headlines);
}

Card ownersCard(const MemoryLook& look) {
  const MemoryStudy& study = *look.study;
  const Columns<MemoryOwner> columns = memoryOwnerColumns(Output::Window, look.heap().owners, study.bands->by());
  CardTable table = cardTableOf(columns, {84, 56});
  if (study.state.untrackedBytes > 0)
    table.rows.push_back(
        {.cells = cellsOf(columns, MemoryOwner{untrackedTitleOf(look.heap().owners), study.state.untrackedBytes})});
  for (const MemoryOwner& owner : topOf(study.owners, kMostRows)) {
    table.rows.push_back({.cells = cellsOf(columns, owner), .action = look.choosing(owner.largest)});
    table.rows.back().hover.title = table.rows.back().cells[0];
  }
  const QString note =
      study.owners.size() > kMostRows ? qt("the largest of " + formatCount(std::ssize(study.owners))) : "";
  return tableCard(
      "Alive " + (study.state.moment == study.peak ? QString("at the peak") : look.whenOf(study.state.moment)), note,
      std::move(table));
}

Card allocationsCard(const MemoryLook& look) {
  const Columns<AllocationId> columns = allocationColumns(Output::Window, look.heap());
  CardTable table = cardTableOf(columns, {});
  for (const AllocationId id : topOf(look.study->state.alive, kMostRows))
    table.rows.push_back({.cells = cellsOf(columns, id),
                          .note = id == look.chosen && look.choose ? "chosen" : "",
                          .action = look.choosing(id)});
  return tableCard("The largest allocations", {}, std::move(table));
}

Card chosenCard(const MemoryLook& look) {
  const Heap& heap = look.heap();
  const Allocation& allocation = heap.allocations[*look.chosen];
  const QString born = allocation.from == 0 ? "there from the start" : "made " + look.whenOf(allocation.from);
  CardTable table{.nameTitle = born + (allocation.until == kForever ? ", never freed"
                                                                    : ", freed " + look.whenOf(allocation.until))};
  table.nameTitle[0] = table.nameTitle[0].toUpper();
  if (allocation.slice != kNoSlice && look.choose) {
    table.rows.push_back({.cells = {"Show it on the timeline ›"},
                          .note = lineOf(look.profile->tracks[allocation.thread].name),
                          .action = [slice = allocation.slice](ViewState& state) { state.show({.slice = slice}); }});
  }
  addStackRows(*heap.stacks, allocation.stack, kMostRows - table.rows.size(), table);
  if (table.rows.empty()) table.rows.push_back({.cells = {"No stack was recorded"}});
  return tableCard("The stack of " + bytesText(allocation.bytes), look.choose ? "a click opens the line" : "",
                   std::move(table));
}

}  // namespace

Cards memoryCards(const MemoryLook& look) {
  const MemoryStudy& study = *look.study;
  Cards cards = {ownersCard(look)};
  if (look.chosen) cards.push_back(chosenCard(look));
  cards.push_back(paragraphCard({}, qt(ownersNoteOf(look.heap()))));
  cards.back().width = Card::Width::Full;
  if (study.tree[0].bytes > 0 && look.heap().owners != Heap::Owners::None) cards.push_back(byteFlameCard(look));
  if (!study.segments.empty()) cards.push_back(segmentsCard(look));
  if (!study.state.alive.empty()) cards.push_back(allocationsCard(look));
  std::ranges::transform(cards, cards.begin(), stillCard);
  cards.insert(cards.begin(), {figuresCard(look), bandsCard(look)});
  return cards;
}

}  // namespace opscope
