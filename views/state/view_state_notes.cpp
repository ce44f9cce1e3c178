#include "views/state/view_state.h"

namespace opscope {

void ViewState::setNotes(Notes notes) {
  document_.notes = std::move(notes);
  if (shownNote_ >= document_.notes.size()) shownNote_.reset();
  emit notesChanged();
}

void ViewState::requestNote() {
  if (selection_ != kNoSlice) return emit noteRequested(Note::onSlice(document_, selection_));
  if (picked_ && hasOneOpInEachRow(picked_->by)) return emit noteRequested({.op = profile().ops[picked_->row.op].name});
  if (!document_.hasTimeline()) return emit notice("Select an op first.");
  emit noteRequested(Note::onRange(document_, area_ ? area_->range : viewport_.range().clippedTo(profile().range())));
}

void ViewState::showNote(size_t index) {
  const Note note = notes()[index];
  shownNote_ = index;
  emit noteShown(index);
  if (const SliceId slice = note.sliceIn(document_); slice != kNoSlice) return selectAndReveal(slice);
  select(kNoSlice);
  if (const std::optional<TimeRange> range = note.rangeIn(document_)) {
    emit revealPlace(Evidence::Place::Timeline, {});
    setArea(range->length() > 0 ? std::optional(Area{*range}) : std::nullopt);
    return changeViewport([&](Viewport& viewport) {
      viewport.jumpTo(range->length() > 0 ? Viewport::framing(*range, 0.5) : viewport.centredOn(*range));
    });
  }
  if (note.span) return emit notice("This profile has no such place.");
  setArea(std::nullopt);
  callsJob_.start(
      [document = document_, scope = scope().unfiltered(), name = note.op]() -> std::optional<OpRow> {
        const std::vector<Op>& ops = document.profile().ops;
        const auto op = std::ranges::find_if(
            ops, [&](const Op& one) { return one.name == name && one.section != Section::Unlisted; });
        if (op == ops.end()) return std::nullopt;
        const OpReport report = opReport(document.capture(), scope, op->section, GroupBy::Name);
        const auto row = std::ranges::find(report.rows, name, [&](const OpRow& one) { return ops[one.op].name; });
        return row == report.rows.end() ? std::nullopt : std::optional(*row);
      },
      [this](const std::optional<OpRow>& row) {
        if (!row) return emit notice("That op has no calls here.");
        setSection(row->section);
        emit revealPlace(Evidence::Place::Ops, {});
        pickOp(*row, false, GroupBy::Name);
      });
}

void ViewState::walkNotes(bool forward) {
  const size_t count = notes().size();
  if (count == 0) return emit notice("There are no notes yet. T adds one.");
  showNote(forward ? (shownNote_.value_or(count - 1) + 1) % count : (shownNote_.value_or(0) + count - 1) % count);
}

}  // namespace opscope
