#include "model/export/chrome_writer.h"

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <numeric>

#include "model/import/chrome/converted.h"
#include "model/text/strings.h"

namespace opscope::chrome {
namespace {

// A JSON library would build a value and a serialiser for each of the millions of strings.
std::string jsonText(std::string_view text) {
  std::string out = "\"";
  for (const char c : validUtf8(text)) {
    if (c == '"' || c == '\\') {
      out += '\\';
      out += c;
    } else if (static_cast<unsigned char>(c) < 0x20) {
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      out += c;
    }
  }
  out += '"';
  return out;
}

// Other viewers drop slices that overlap on a thread without nesting, so those go to threads of their own.
class Nesting {
 public:
  uint32_t place(TimeRange range, std::optional<uint32_t> parentLane) {
    uint32_t lane = parentLane.value_or(0);
    for (; lane < openEnds_.size(); ++lane) {
      std::vector<Ticks>& ends = openEnds_[lane];
      while (!ends.empty() && ends.back() <= range.begin) ends.pop_back();
      if (parentLane || ends.empty() || ends.back() >= range.end) break;
    }
    if (lane == openEnds_.size()) openEnds_.emplace_back();
    openEnds_[lane].push_back(range.end);
    return lane;
  }
  uint32_t lanes() const { return static_cast<uint32_t>(openEnds_.size()); }

 private:
  std::vector<std::vector<Ticks>> openEnds_;
};

class TraceWriter {
 public:
  TraceWriter(const Profile& profile, const std::function<void(std::string_view)>& write)
      : profile_(profile), write_(write), threadOf_(profile.slices.size()) {
    for (OpId id = 0; id < profile.ops.size(); ++id) heads_.push_back(headOf(id));
    for (const Edge launch : profile.launches) launchers_.insert(launch.from);
    for (const Edge await : profile.awaits) launchers_.insert(await.from);
    for (const Tile& tile : profile.tiles) {
      if (tile.kind == Tile::Kind::Block) blocks_.emplace(tile.slice, &tile);
    }
  }

  void run() && {
    out_ = profile_.clock.ticksPerNs == 1000 ? kPicosecondsHead : "{";
    if (profile_.clock.epochNs) out_ += fmt::format(R"("baseTimeNanoseconds": {}, )", *profile_.clock.epochNs);
    if (profile_.rank) out_ += fmt::format(R"("distributedInfo": {{"rank": {}}}, )", *profile_.rank);
    out_ += R"("displayTimeUnit": "ns", "traceEvents": [)";
    for (GroupId group = 0; group < profile_.groups.size(); ++group) addGroup(group);
    for (const Track& track : profile_.tracks) addTrack(track);
    addFlows();
    for (const Series& series : profile_.series) addSeries(series);
    write_(out_ + "\n]}\n");
  }

 private:
  template <typename... Values>
  void addEvent(fmt::format_string<Values...> format, Values&&... values) {
    constexpr size_t kPieceBytes = size_t{1} << 20;
    out_ += std::exchange(first_, false) ? "\n{" : ",\n{";
    fmt::format_to(std::back_inserter(out_), format, std::forward<Values>(values)...);
    out_ += '}';
    if (out_.size() < kPieceBytes) return;
    write_(out_);
    out_.clear();
  }

  std::string microseconds(Ticks ticks) const {
    if (profile_.clock.kind == Clock::Kind::Dumps) return std::to_string(ticks / Clock::kTicksPerDump * 1'000'000);
    const Ticks perMicrosecond = profile_.clock.ticksPerNs * 1000;
    return fmt::format("{}.{:0{}}", ticks / perMicrosecond, ticks % perMicrosecond, perMicrosecond > 1000 ? 6 : 3);
  }

  // Up to and with the arguments that all its slices share.
  std::string headOf(OpId id) const {
    const Op& op = profile_.ops[id];
    std::string head =
        fmt::format(R"("name": {}, "cat": {}, "args": {{"opscope": "{}")", jsonText(op.name), jsonText(op.category),
                    describeConverted(op, {profile_.identityOf(id), profile_.mainSections.contains(op.section)}));
    for (const auto& [key, value] :
         {std::pair("op_name", &op.type), {"kernel", &op.kernel}, {"tf_op", &op.origin().frameworkOp}}) {
      if (!value->empty()) head += fmt::format(R"(, "{}": {})", key, jsonText(*value));
    }
    return head;
  }

  void addGroup(GroupId id) {
    constexpr auto kEvent = R"("ph": "M", "pid": {}, "name": "process_{}", "args": {{"{}": {}}})";
    const TrackGroup& group = profile_.groups[id];
    addEvent(kEvent, id + 1, "name", "name", jsonText(group.name));
    addEvent(kEvent, id + 1, "sort_index", "sort_index", id);
    if (group.device) addEvent(kEvent, id + 1, "labels", "labels", jsonText(group.name));
  }

  void addTrack(const Track& track) {
    const SliceColumns& slices = profile_.slices;
    std::vector<SliceId> order(track.slices.size());
    std::iota(order.begin(), order.end(), track.slices.begin);
    std::ranges::sort(order, {},
                      [&](SliceId slice) { return std::tuple(slices.start[slice], -slices.length[slice], slice); });
    Nesting nesting;
    for (const SliceId slice : order) {
      const SliceId parent = slices.parent[slice];
      const bool follows = parent != kNoSlice && threadOf_[parent] >= nextThread_;
      threadOf_[slice] =
          nextThread_ +
          nesting.place(slices.range(slice), follows ? std::optional(threadOf_[parent] - nextThread_) : std::nullopt);
      addSlice(track, slice);
    }
    for (uint32_t lane = 0; lane < nesting.lanes(); ++lane, ++nextThread_) {
      constexpr auto kEvent = R"("ph": "M", "pid": {}, "tid": {}, "name": "thread_{}", "args": {{"{}": {}}})";
      addEvent(kEvent, track.group + 1, nextThread_, "name", "name",
               jsonText(lane == 0 ? track.name : fmt::format("{} ({})", track.name, lane + 1)));
      addEvent(kEvent, track.group + 1, nextThread_, "sort_index", "sort_index", nextThread_);
      if (track.stream && lane == 0) addEvent(kEvent, track.group + 1, nextThread_, "stream", "name", *track.stream);
    }
  }

  void addSlice(const Track& track, SliceId slice) {
    std::string more;
    if (const SliceId call = launchers_.contains(slice) ? slice : profile_.launchOf(slice); call != kNoSlice)
      more += fmt::format(R"(, "correlation": {})", call);
    if (const auto block = blocks_.find(slice); block != blocks_.end()) {
      const Tile& tile = *block->second;
      more += fmt::format(R"(, "block": [{}, {}, {}, {}])", tile.rows.begin, tile.rows.end, tile.columns.begin,
                          tile.columns.end);
    }
    more += waitArguments(slice) + recordedArguments(track, slice);
    const bool instant = profile_.opOf(slice).kind == OpKind::Instant;
    addEvent(R"("ph": "{}", "pid": {}, "tid": {}, "ts": {}, {}, {}{}}})", instant ? 'i' : 'X', track.group + 1,
             threadOf_[slice], microseconds(profile_.slices.start[slice]),
             instant ? R"("s": "t")" : R"("dur": )" + microseconds(profile_.slices.length[slice]),
             heads_[profile_.slices.op[slice]], more);
  }

  // As Kineto has them.
  std::string waitArguments(SliceId slice) const {
    const std::span<const StreamWait> waits = profile_.streamWaits.of(slice);
    if (waits.empty()) return {};
    const std::span<const Edge> records = profile_.awaits.into(slice);
    return fmt::format(
        R"(, "cuda_sync_kind": "", "stream": {}, "wait_on_stream": {}, "wait_on_cuda_event_record_corr_id": {})",
        waits[0].stream.value_or(-1), waits[0].awaitedStream.value_or(-1),
        records.empty() ? -1 : int64_t{records[0].from});
  }

  // As text and under a key of their own, so that no reader takes them for its own conventions.
  std::string recordedArguments(const Track& track, SliceId slice) const {
    if (!track.arguments || profile_.slices.locator.empty() || profile_.slices.locator[slice] == kNoLocator) return {};
    std::string text;
    for (const Property& one : track.arguments->read(profile_.slices.locator[slice]).value_or(std::vector<Property>()))
      text += (text.empty() ? R"(, "recorded": {)" : ", ") + jsonText(one.name) + ": " + jsonText(one.value);
    return text.empty() ? text : text + '}';
  }

  void addFlowPoint(char phase, const char* name, uint64_t key, SliceId slice) {
    addEvent(R"("ph": "{}", "pid": {}, "tid": {}, "ts": {}, "cat": "{}", "name": "{}", "id": "0x{:x}", "bp": "e")",
             phase, profile_.tracks[profile_.trackOf(slice)].group + 1, threadOf_[slice],
             microseconds(profile_.slices.start[slice]), name, name, key);
  }

  void addFlows() {
    for (const Edge launch : profile_.launches) {
      addFlowPoint('s', "launch", launch.to, launch.from);
      addFlowPoint('f', "launch", launch.to, launch.to);
    }
    // Keys are hashes, which differ from run to run.
    absl::flat_hash_map<uint64_t, uint64_t> numbers;
    for (const Track& track : profile_.tracks) {
      for (const Link& link : track.flowLinks) {
        const char phase = link.role == Link::Role::Out ? 's' : (link.role == Link::Role::Through ? 't' : 'f');
        addFlowPoint(phase, "flow", numbers.try_emplace(link.key, numbers.size()).first->second, link.slice);
      }
    }
  }

  void addSeries(const Series& series) {
    const bool plain = series.unit == Unit::None || series.unit == Unit::Count;
    const std::string name = jsonText(series.name);
    const std::string key = plain ? name : jsonText(fmt::format("({})", idOf(series.unit)));
    for (const Sample& sample : series.samples) {
      addEvent(R"("ph": "C", "pid": {}, "ts": {}, "name": {}, "args": {{{}: {}}})", series.group + 1,
               microseconds(sample.time), name, key, sample.value);
    }
  }

  const Profile& profile_;
  const std::function<void(std::string_view)>& write_;
  std::vector<std::string> heads_;
  std::vector<uint32_t> threadOf_;
  absl::flat_hash_set<SliceId> launchers_;
  absl::flat_hash_map<SliceId, const Tile*> blocks_;
  // Clear of the process ids, since Perfetto takes a thread with its process's id for the main one.
  uint32_t nextThread_ = static_cast<uint32_t>(profile_.groups.size()) + 1;
  std::string out_;
  bool first_ = true;
};

}  // namespace

bool isConvertible(const Profile& profile) {
  return !profile.isTotals() && (profile.slices.size() > 0 || !profile.series.empty());
}

void writeTrace(const Profile& profile, const std::function<void(std::string_view)>& write) {
  TraceWriter(profile, write).run();
}

}  // namespace opscope::chrome
