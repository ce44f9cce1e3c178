#include "model/import/assembly/projection.h"

#include <algorithm>
#include <map>

#include "model/base/sorting.h"

namespace opscope {
namespace {

constexpr uint32_t kNoRange = UINT32_MAX;

struct Range {
  TimeRange time;
  OpId op;
  uint32_t outer = kNoRange;  // It comes earlier.
};

struct Launch {
  uint64_t key;
  uint32_t range;  // The innermost.
};

class Projector {
 public:
  Projector(ProfileBuilder& builder, OpCatalogue& ops) : builder_(builder), ops_(ops) {}

  void addThread(const TrackDraft& thread) {
    const size_t first = ranges_.size();
    for (const SliceDraft& slice : thread.slices) {
      if (builder_.op(slice.op).kind == OpKind::Annotation)
        ranges_.push_back({{slice.start, slice.start + slice.length}, slice.op});
    }
    const std::span<Range> own = std::span(ranges_).subspan(first);
    if (own.empty()) return;
    sortRuns(own, {}, [](const Range& range) { return std::pair(range.time.begin, -range.time.end); });
    for (size_t index = first + 1; index < ranges_.size(); ++index)
      ranges_[index].outer = around(index - 1, ranges_[index].time.end);

    std::vector<Link> calls;
    std::ranges::copy_if(thread.links, std::back_inserter(calls),
                         [](const Link& link) { return link.role == Link::Role::Launch; });
    const auto endOf = [&](const Link& call) {
      return thread.slices[call.slice].start + thread.slices[call.slice].length;
    };
    const auto startOf = [&](const Link& call) { return thread.slices[call.slice].start; };
    sortRuns(calls, {}, startOf);
    size_t next = first;
    uint32_t open = kNoRange;
    for (const Link& call : calls) {
      while (next < ranges_.size() && ranges_[next].time.begin <= startOf(call)) open = static_cast<uint32_t>(next++);
      open = around(open, startOf(call));
      if (const uint32_t range = around(open, endOf(call)); range != kNoRange) launches_.push_back({call.key, range});
    }
  }

  void project(std::span<TrackDraft* const> streams) {
    if (launches_.empty()) return;
    sortRuns(launches_, {}, &Launch::key);
    for (TrackDraft* stream : streams) {
      // Deep ranges over many streams would otherwise make as many spans as their product.
      if (made_ <= kMostForEachRange * ranges_.size()) projectOnto(*stream);
    }
  }

 private:
  // That range, or the innermost around it which lasts until `time`.
  uint32_t around(size_t index, Ticks time) const {
    auto range = static_cast<uint32_t>(index);
    while (range != kNoRange && ranges_[range].time.end < time) range = ranges_[range].outer;
    return range;
  }

  void projectOnto(TrackDraft& stream) {
    std::map<uint32_t, TimeRange> spans;
    auto last = spans.end();
    const auto extend = [&](uint32_t range, TimeRange time) {
      if (last == spans.end() || last->first != range) last = spans.try_emplace(spans.end(), range, time);
      last->second.extend(time);
    };
    auto launch = launches_.cbegin();
    for (const Link& link : stream.links) {
      launch = lowerBoundNear(launches_, launch, link.key, &Launch::key);
      const SliceDraft& work = stream.slices[link.slice];
      if (launch != launches_.end() && launch->key == link.key)
        extend(launch->range, {work.start, work.start + work.length});
    }
    for (auto span = spans.end(); span != spans.begin();) {
      --span;
      if (const uint32_t outer = ranges_[span->first].outer; outer != kNoRange) extend(outer, span->second);
    }
    made_ += spans.size();
    for (const auto& [range, time] : spans)
      stream.slices.append({time.begin, time.length(), spanOf(ranges_[range].op)});
  }

  OpId spanOf(OpId annotation) {
    const auto [entry, isNew] = spanOps_.try_emplace(annotation);
    if (isNew) entry->second = ops_.of({std::string(builder_.op(annotation).name), "gpu_user_annotation"}).id;
    return entry->second;
  }

  static constexpr size_t kMostForEachRange = 64;

  ProfileBuilder& builder_;
  OpCatalogue& ops_;
  std::vector<Range> ranges_;
  std::vector<Launch> launches_;
  absl::flat_hash_map<OpId, OpId> spanOps_;
  size_t made_ = 0;
};

}  // namespace

void projectAnnotations(const Places::Process& process, ProfileBuilder& builder, OpCatalogue& ops) {
  if (process.streams.empty()) return;
  Projector projector(builder, ops);
  for (const TrackDraft* thread : process.threads) projector.addThread(*thread);
  projector.project(process.streams);
}

}  // namespace opscope
