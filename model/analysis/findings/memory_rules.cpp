#include <fmt/format.h>

#include <algorithm>

#include "model/analysis/findings/rules.h"
#include "model/analysis/memory/heap_summary.h"
#include "model/analysis/memory/leaks.h"
#include "model/text/numbers.h"
#include "model/text/quoting.h"
#include "model/text/strings.h"

namespace opscope::rules {
namespace {

std::string bytesText(int64_t bytes) { return formatBytes(static_cast<double>(bytes)); }

Evidence evidenceAt(const Profile& profile, const Heap& heap, Moment moment) {
  return {.place = Evidence::Place::Memory,
          .query = placeInMemory(static_cast<size_t>(&heap - profile.heaps.data()), moment)};
}

std::string largestOwnersText(const Heap& heap, const HeapState& state) {
  constexpr size_t kMost = 3;
  std::string text;
  const std::vector<MemoryOwner> owners = ownersOf(heap, state, OwnerBy::Site);
  for (const MemoryOwner& owner : std::span(owners).first(std::min(owners.size(), kMost)))
    text += fmt::format("{}{} with {}", text.empty() ? " The largest owners: " : ", ",
                        ownerTitleOf(heap.owners, owner.name), bytesText(owner.bytes));
  if (!text.empty()) text += heap.estimated ? " (an estimate)." : ".";
  return state.untrackedBytes > 0
             ? fmt::format("{} {} is older than the recording.", text, bytesText(state.untrackedBytes))
             : text;
}

std::string adviceOnHoles(const Heap& heap) {
  const bool expandable = heap.dump && std::ranges::any_of(heap.dump->segments.pieces,
                                                           [](const auto& entry) { return entry.second.expandable; });
  return expandable ? "Its segments are expandable already: allocate what lives long before what does not, and keep "
                      "shapes alike."
                    : "Set PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True, and keep shapes alike from step to step.";
}

// The first step allocates what lasts, such as the optimizer's state, so growth counts from its end.
std::vector<Moment> stepEndsOf(const Subject& subject, const Heap& heap) {
  std::vector<Moment> ends = heap.iterations;
  if (!subject.profile.steps.empty() && !heap.times.empty() && !heap.dump) {
    ends.clear();
    for (const StepTimes& one : subject.summary.steps.steps) {
      if (one.kind != StepTimes::Kind::Stub) ends.push_back(heap.momentAt(one.step->range.end));
    }
  }
  const auto [first, last] = momentsIn(heap, subject.scope);
  std::erase_if(ends,
                [&, range = std::pair(first, last)](Moment end) { return end < range.first || end > range.second; });
  std::ranges::sort(ends);
  return ends;
}

// The innermost line of the user's own, where the site is an operator.
std::string lineText(const Heap& heap, const Allocation& allocation) {
  if (heap.owners != Heap::Owners::ByThread) return {};
  for (const Stacks::Frame* frame : heap.stacks->framesOf(allocation.stack)) {
    if (!frame->inLibrary && !frame->source.empty()) return fmt::format(" at {}", afterLast(frame->source, "/"));
  }
  return {};
}

}  // namespace

// Of several, the last is the one that the job did not get over.
std::optional<Finding> outOfMemory(const Subject& subject) {
  const Heap* heap = nullptr;
  const OutOfMemory* failure = nullptr;
  int64_t count = 0;
  for (const Heap& one : subject.profile.heaps) {
    const auto [first, last] = momentsIn(one, subject.scope);
    for (const OutOfMemory& own : one.failures) {
      if (own.moment < first || own.moment > last) continue;
      ++count;
      if (heap == nullptr || one.times.empty() || heap->times.empty() ||
          one.timeOf(own.moment) >= heap->timeOf(failure->moment))
        std::tie(heap, failure) = std::pair(&one, &own);
    }
  }
  if (heap == nullptr) return std::nullopt;

  const HeapState state = stateAt(*heap, failure->moment);
  const int64_t live = heap->live[state.moment];
  std::string text = fmt::format("It was asked for {}", bytesText(failure->bytes));
  text += failure->deviceFreeBytes ? fmt::format(", and the device had {} free. ", bytesText(*failure->deviceFreeBytes))
                                   : ". ";
  text += fmt::format("{} was live", bytesText(live));
  int64_t unused = 0;
  if (!heap->reserved.empty()) {
    unused = heap->reserved[state.moment] - live;
    text += fmt::format(", of {} reserved", bytesText(heap->reserved[state.moment]));
  }
  if (heap->dump)
    text += fmt::format("; {} was stranded between live blocks", bytesText(strandedBytesOf(segmentsOf(*heap, state))));
  text += '.' + largestOwnersText(*heap, state);
  if (count > 1) text += fmt::format(" This is the last of {} such failures.", formatCount(count));
  const bool wouldFit = unused + failure->deviceFreeBytes.value_or(0) >= failure->bytes && unused > 0;
  return Finding{
      .id = "out-of-memory",
      .title = heap->name + " ran out of memory",
      .text = std::move(text),
      .advice =
          wouldFit ? "Enough was free in all, but not in one piece. " + adviceOnHoles(*heap)
                   : "Even without holes it would not fit: make the largest owners smaller, as by a smaller batch, "
                     "activation checkpointing or sharding. Other programs and NCCL take memory that is not seen here.",
      .evidence = evidenceAt(subject.profile, *heap, state.moment),
      .count = count};
}

std::optional<Finding> fragmentation(const Subject& subject) {
  constexpr double kLeastShare = 0.2;
  constexpr int64_t kLeastBytes = int64_t{256} << 20;
  for (const HeapSummary& summary : subject.summary.heaps) {
    const Heap& heap = subject.profile.heaps[summary.heap];
    if (!heap.dump) continue;
    const std::vector<SegmentUse> segments = segmentsOf(heap, stateAt(heap, summary.peak));
    const int64_t stranded = strandedBytesOf(segments);
    const auto reserved = static_cast<double>(heap.reserved[summary.peak]);
    if (stranded < kLeastBytes || static_cast<double>(stranded) < kLeastShare * reserved) continue;
    const int64_t count =
        std::ranges::count_if(segments, [](const SegmentUse& one) { return one.strandedBytes() > 0; });
    return Finding{.id = "fragmentation",
                   .title = fmt::format("{} of {} is stranded at its peak", bytesText(stranded), summary.name),
                   .text = fmt::format("That is {} of the {} reserved. It lies between live blocks in {}, so it serves "
                                       "only requests that fit its holes, and cannot be given back.",
                                       formatPercent(static_cast<double>(stranded) / reserved), formatBytes(reserved),
                                       countOf(count, "segment")),
                   .advice = adviceOnHoles(heap),
                   .evidence = evidenceAt(subject.profile, heap, summary.peak),
                   .count = count};
  }
  return std::nullopt;
}

std::optional<Finding> memoryGrowth(const Subject& subject) {
  for (const HeapSummary& summary : subject.summary.heaps) {
    const Heap& heap = subject.profile.heaps[summary.heap];
    const std::vector<Moment> ends = stepEndsOf(subject, heap);
    const std::optional<Leak> leak = leakOf(heap, ends);
    if (!leak) continue;
    const std::string site = leak->site.empty() ? ownerTitleOf(heap.owners, leak->site)
                                                : inQuotes(leak->site) + lineText(heap, heap.allocations[leak->latest]);
    return Finding{
        .id = "memory-growth",
        .title = fmt::format("The memory of {} grows by {} a step", summary.name, bytesText(leak->allBytesPerStep)),
        .text = fmt::format("Over {}, {} keeps {} more after each{}.", countOf(leak->steps, "step"), site,
                            bytesText(leak->bytesPerStep), heap.estimated ? ", by an estimate" : ""),
        .advice =
            "Unless that is meant, as for a cache, look for a list that keeps its tensors, or a loss that is stored "
            "without .item() or .detach().",
        .evidence = evidenceAt(subject.profile, heap, ends.back()),
        .count = leak->steps};
  }
  return std::nullopt;
}

}  // namespace opscope::rules
