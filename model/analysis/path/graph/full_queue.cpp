#include "model/analysis/path/graph/full_queue.h"

#include <algorithm>

namespace opscope::path {
namespace {

// CUDA's queue holds about this many launches, and a graph is one.
constexpr size_t kUsualDepth = 1024;
constexpr size_t kLeastFullDepth = 512;
constexpr double kFullShareOfDeepest = 0.7;

struct Queue {
  std::vector<WorkId> launches;  // The last work of each.
  size_t done = 0;
  size_t deepest = 0;
};

// A call, and the queue that it found.
struct Arrival {
  const HostCall* call;
  uint32_t stream;
  uint32_t launched;
  uint32_t pending;
  bool launches;
};

// A call that launches nothing is taken to be for the stream that its thread used last.
std::vector<Arrival> fillQueues(const Draft& draft, std::vector<Queue>& queues) {
  for (const auto [slice] : draft.profile.backlog) {
    if (const WorkId work = draft.workOf(slice); work != kNoWork) queues[draft.streamOf(work)].launches.push_back(work);
  }
  for (Queue& queue : queues) std::ranges::sort(queue.launches);
  std::vector<WorkId> lastOfThread(draft.threads.size(), kNoWork);
  std::vector<Arrival> arrivals;
  for (const HostCall& call : draft.calls) {
    WorkId& last = lastOfThread[call.thread];
    const WorkId before = last;
    for (const Edge launch : draft.profile.launches.outOf(call.slice)) {
      if (draft.workOf(launch.to) != kNoWork) last = draft.workOf(launch.to);
    }
    if (last == kNoWork) continue;
    const uint32_t stream = draft.streamOf(last);
    Queue& queue = queues[stream];
    while (queue.done < queue.launches.size() &&
           draft.timeOf(endOf(queue.launches[queue.done])) <= draft.timeOf(call.start))
      ++queue.done;
    const size_t pending = queue.launches.size() - queue.done;
    queue.deepest = std::max(queue.deepest, pending);
    arrivals.push_back(
        {&call, stream, static_cast<uint32_t>(queue.launches.size()), static_cast<uint32_t>(pending), last != before});
    if (last != before) queue.launches.push_back(last);
  }
  return arrivals;
}

}  // namespace

void addQueueWaits(Draft& draft, const Norms& norms) {
  std::vector<Queue> queues(draft.streams.size());
  for (const Arrival& arrival : fillQueues(draft, queues)) {
    const HostCall& call = *arrival.call;
    const Queue& queue = queues[arrival.stream];
    const OpId op = draft.profile.slices.op[call.slice];
    if (call.submit == call.start || draft.profile.ops[op].traits.contains(Trait::Sync)) continue;
    const TimeRange range{draft.timeOf(call.start), draft.timeOf(call.submit)};

    const size_t depth = std::max(kUsualDepth, queue.deepest + 1);
    if (arrival.launches && arrival.launched >= depth) {
      const NodeId freed = endOf(queue.launches[arrival.launched - depth]);
      if (draft.timeOf(freed) <= range.end) draft.addWait({freed, call.submit, 0, call.slice, PathKind::Launch});
    }

    const bool full = arrival.pending >= kLeastFullDepth &&
                      arrival.pending >= kFullShareOfDeepest * static_cast<double>(queue.deepest);
    if (!full || range.length() / 2 <= norms.callCost[op] + (5 * draft.microsecond / 2)) continue;
    const Stream& stream = draft.streams[arrival.stream];
    const std::optional<NodeId> last = draft.lastNodeBy(
        {stream.track, startOf(stream.begin), endOf(queue.launches[arrival.launched - 1]) + 1}, range.end);
    const NodeId freed = last ? *last - ((*last + 1) % 2) : 0;  // The end at or before it.
    if (!last || *last == startOf(stream.begin) || draft.timeOf(freed) <= range.begin) continue;
    draft.shorten(call.submit, norms.callCost[op]);
    draft.addWait({freed, call.submit, range.end - draft.timeOf(freed), call.slice, PathKind::Launch});
    ++draft.graph.basis.fullQueue;
  }
}

}  // namespace opscope::path
