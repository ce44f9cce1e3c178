#include "model/import/assembly/assembly.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/import/assembly/projection.h"
#include "model/producers/ranges.h"
#include "model/text/numbers.h"

namespace opscope {

using chrome::Form;

bool Assembly::append(TrackDraft& track, OpId op, const Occurrence& when) {
  // A profiler writes 0 for both times of work that it lost.
  const bool usable = when.start && when.end && isUsable(*when.start) && isUsable(*when.end) &&
                      *when.end >= *when.start && *when.end - *when.start <= kMostTicks &&
                      (*when.end != 0 || *when.start != 0 || !track.track.device);
  if (!usable) {
    ++unusable_;
    return false;
  }
  range_.extend({*when.start, *when.end});
  track.slices.append({*when.start, *when.end - *when.start, op});
  if (arguments_ && when.locator != kNoLocator) {
    if (!track.track.arguments) track.track.arguments = arguments_;
    track.locateLastSlice(when.locator);
  }
  return true;
}

bool Assembly::add(TrackDraft& track, const KnownOp& op, const Occurrence& when, uint64_t key) {
  if (!append(track, op.id, when)) return false;
  if (key != 0 && op.launchRole) track.linkLastSlice(key, *op.launchRole);
  if (op.isHostCollective)
    track.collectives.append({track.lastSlice(), builder.addCollectiveCall({builder.op(op.id).collective})});
  return true;
}

bool Assembly::addMark(TrackDraft& track, OpId op, const Occurrence& when) {
  return append(track, ops.inForm(op, Form::Instant), {when.start, when.start, when.locator});
}

bool Assembly::addRange(Process& process, TrackDraft& thread, std::string_view text, bool inDefaultDomain,
                        const Occurrence& when, std::string_view payload) {
  const RangeText range = parseRange(text, inDefaultDomain);
  const KnownOp op = ops.of({range.name, range.isOperator ? "cpu_op" : "user_annotation"});
  if (!when.end) {
    if (!append(thread, op.id, {when.start, when.start, when.locator})) return false;
    leaveOpen(thread, thread.lastSlice(), false);
    return true;
  }
  if (!add(thread, op, when)) return false;
  ops.addInputs(thread, {range.sizes});
  // A range does not say on which thread its node was made, so all count as of one.
  if (range.sequence)
    thread.autogradNumbers.append({thread.lastSlice(), range.isBackwardNode ? 1U : 0U, *range.sequence});
  if (op.nccl != nccl::Role::None) nccl.add(thread, op, payload, &process);
  return true;
}

bool Assembly::addSpan(Process& process, std::string_view text, const Occurrence& when) {
  TrackDraft& track = places.spansOf(process);
  const OpId op = ops.inForm(ops.of({text, "user_annotation"}).id, Form::Async);
  if (!append(track, op, {when.start, when.end ? when.end : when.start, when.locator})) return false;
  if (!when.end) leaveOpen(track, track.lastSlice(), true);
  return true;
}

void Assembly::close(TrackDraft& track, SliceId slice, Ticks end) {
  SliceDraft& draft = track.slices[slice];
  draft.length = std::min(end - draft.start, kMostTicks);
  range_.extend({end, end});
}

// Spans that are open when a recording stops are normal, and in no total, so they get no warning.
void Assembly::leaveOpen(TrackDraft& track, SliceId slice, bool isSpan) {
  track.slices[slice].op = ops.inForm(track.slices[slice].op, Form::Unfinished);
  open_.emplace_back(&track, slice);
  unfinished_ += isSpan ? 0 : 1;
}

void Assembly::addMemory(DeviceId device, std::vector<Sample> changes) {
  std::erase_if(changes, [](const Sample& change) { return !isUsable(change.time); });
  std::ranges::stable_sort(changes, {}, &Sample::time);
  for (double held = 0; Sample & change : changes) change.value = held = std::max(held + change.value, 0.0);
  Series& series = builder.addSeries(places.groupOf(device), builder.device(device).name + " memory allocated");
  series.description = "From the driver, since the capture began";
  series.unit = Unit::Bytes;
  series.plotHint = PlotHint::Memory;
  series.role = Series::Role::MemoryInUse;
  series.samples = std::move(changes);
}

void Assembly::finish(DeviceKind kind) {
  for (const auto& [track, slice] : open_) close(*track, slice, range_.end);
  recordWaits(std::move(orderingCalls));
  nccl.finish();
  places.finish(kind != DeviceKind::Unknown ? kind : ops.drivenKind());
  if (unusable_ > 0)
    builder.warn(fmt::format("Left out events whose time is missing, negative in length or out of range ({}).",
                             countOf(unusable_, "event")));
  if (unfinished_ > 0)
    builder.warn(fmt::format("Slices that never end are drawn to the end, but left out of totals ({}).",
                             countOf(unfinished_, "slice")));
}

void Assembly::project() {
  for (const Process& process : places.processes()) projectAnnotations(process, builder, ops);
  // The spans only repeat the annotations.
  builder.preferSections({{Section::DeviceOps, Section::HostOps}});
}

}  // namespace opscope
