#include "model/export/chrome_writer.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/compile.h>
#include <fmt/format.h>

#include <array>
#include <numeric>

#include "model/base/parallel.h"
#include "model/base/sorting.h"
#include "model/export/nesting.h"
#include "model/import/chrome/converted.h"
#include "model/text/strings.h"

namespace opscope::chrome {
namespace {

// A JSON library would build a value and a serialiser for each of the millions of strings.
void appendText(std::string& out, std::string_view text) {
  out += '"';
  static constexpr auto kPlain = [] {
    std::array<bool, 256> plain{};
    for (size_t c = ' '; c <= '~'; ++c) plain[c] = c != '"' && c != '\\';
    return plain;
  }();
  if (std::ranges::all_of(text, [](unsigned char c) { return kPlain[c]; })) {
    out.append(text) += '"';
    return;
  }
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
}

std::string jsonText(std::string_view text) {
  std::string out;
  appendText(out, text);
  return out;
}

// Each event starts with the comma that parts it from the one before.
template <typename Format, typename... Values>
void addEvent(std::string& out, Format format, const Values&... values) {
  fmt::memory_buffer text;  // Quicker to append to than a string.
  fmt::format_to(fmt::appender(text), format, values...);
  out.append(",\n{").append(text.data(), text.size());
}

void addMetadata(std::string& out, GroupId group, std::optional<uint32_t> thread, std::string_view name,
                 std::string_view key, std::string_view json) {
  addEvent(out, FMT_COMPILE(R"("ph": "M", "pid": {}, {}"name": "{}", "args": {{"{}": {}}}}})"), group + 1,
           thread ? fmt::format(R"("tid": {}, )", *thread) : "", name, key, json);
}

class TraceWriter {
 public:
  TraceWriter(const Profile& profile, const std::function<void(std::string_view)>& write)
      : profile_(profile), write_(write), threadOf_(profile.slices.size()), callOf_(profile.slices.size(), kNoSlice) {
    for (OpId id = 0; id < profile.ops.size(); ++id) heads_.push_back(headOf(id));
    for (const Edge launch : profile.launches) callOf_[launch.to] = std::min(callOf_[launch.to], launch.from);
    for (const Edges* edges : {&profile.launches, &profile.awaits}) {
      for (const Edge edge : *edges) callOf_[edge.from] = edge.from;
    }
    for (const Tile& tile : profile.tiles) {
      if (tile.kind == Tile::Kind::Block) blocks_.emplace(tile.slice, &tile);
    }
  }

  absl::Status run() && {
    std::string head(profile_.clock.ticksPerNs == 1000 ? kPicosecondsHead : "{");
    if (profile_.clock.epochNs) head += fmt::format(R"("baseTimeNanoseconds": {}, )", *profile_.clock.epochNs);
    if (profile_.rank) head += fmt::format(R"("distributedInfo": {{"rank": {}}}, )", *profile_.rank);
    write_(head + R"("displayTimeUnit": "ns", "traceEvents": [)");
    std::string names;
    for (GroupId group = 0; group < profile_.groups.size(); ++group) addGroup(names, group);
    std::vector<SliceId> order(profile_.slices.size());
    std::iota(order.begin(), order.end(), 0);
    const auto partOf = [&](const Track& track) {
      return std::span(order).subspan(track.slices.begin, track.slices.size());
    };
    parallelFor(profile_.tracks.size(), [&, &slices = profile_.slices](size_t track) {
      std::span<SliceId> own = partOf(profile_.tracks[track]);
      sortRuns(own, {}, [&](SliceId slice) { return std::pair(slices.start[slice], -slices.length[slice]); });
    });
    for (const Track& track : profile_.tracks) placeSlices(names, track, partOf(track));
    write_(std::string_view(names).substr(std::min<size_t>(names.size(), 1)));
    writePieces(order.size(), [&](std::string& out, size_t first, size_t count) {
      addSlices(out, std::span(order).subspan(first, count));
    });
    writeFlows();
    for (const Series& series : profile_.series) writeSeries(series);
    write_("\n]}\n");
    if (!lostArguments_) return absl::OkStatus();
    return absl::DataLossError(profile_.file + " has changed since it was read, so its arguments cannot be written");
  }

 private:
  void writePieces(size_t count, absl::FunctionRef<void(std::string& out, size_t first, size_t count)> add) {
    constexpr size_t kEventsInPiece = 1024;
    struct alignas(64) Piece {
      size_t first = 0;
      std::string text;
    };
    std::vector<Piece> pieces(std::min(4 * workerCount(), 1 + (count / kEventsInPiece)));
    size_t next = 0;
    const auto take = [&](size_t slot) {
      return (pieces[slot].first = std::exchange(next, next + kEventsInPiece)) < count;
    };
    const auto prepare = [&](size_t slot) {
      Piece& piece = pieces[slot];
      piece.text.clear();
      add(piece.text, piece.first, std::min(kEventsInPiece, count - piece.first));
    };
    runPipeline(pieces.size(), {take, prepare, [&](size_t slot) { write_(pieces[slot].text); }});
  }

  template <typename Add>
  void writeEach(size_t total, Add add) {
    writePieces(total, [&](std::string& out, size_t first, size_t count) {
      for (size_t index = first; index < first + count; ++index) add(out, index);
    });
  }

  std::string microseconds(Ticks ticks) const {
    if (profile_.clock.kind == Clock::Kind::Dumps) return std::to_string(ticks / Clock::kTicksPerDump * 1'000'000);
    std::string text = fmt::format_int(ticks).str();
    const size_t decimals = profile_.clock.ticksPerNs > 1 ? 6 : 3;
    if (text.size() <= decimals) text.insert(0, decimals + 1 - text.size(), '0');
    return text.insert(text.size() - decimals, 1, '.');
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

  void addGroup(std::string& out, GroupId id) const {
    const TrackGroup& group = profile_.groups[id];
    addMetadata(out, id, {}, "process_name", "name", jsonText(group.name));
    addMetadata(out, id, {}, "process_sort_index", "sort_index", std::to_string(id));
    if (group.device) addMetadata(out, id, {}, "process_labels", "labels", jsonText(group.name));
  }

  // Gives each slice its thread.
  void placeSlices(std::string& out, const Track& track, std::span<const SliceId> order) {
    const SliceColumns& slices = profile_.slices;
    Nesting nesting(profile_.clock);
    for (const SliceId slice : order) {
      const SliceId parent = slices.parent[slice];
      const bool follows = parent != kNoSlice && threadOf_[parent] >= nextThread_;
      threadOf_[slice] =
          nextThread_ + nesting.place(slices.range(slice), follows ? threadOf_[parent] - nextThread_ : 0);
    }
    // When they are read back the lanes are one track again, and the last name counts.
    for (uint32_t lane = nesting.lanes(); lane-- > 0;) {
      const uint32_t thread = nextThread_ + lane;
      if (lane > 0) addMetadata(out, track.group, thread, "thread_continues", "name", std::to_string(nextThread_));
      addMetadata(out, track.group, thread, "thread_name", "name",
                  jsonText(lane == 0 ? track.name : fmt::format("{} ({})", track.name, lane + 1)));
      addMetadata(out, track.group, thread, "thread_sort_index", "sort_index", std::to_string(thread));
    }
    if (track.stream)
      addMetadata(out, track.group, nextThread_, "thread_stream", "name", std::to_string(*track.stream));
    nextThread_ += nesting.lanes();
  }

  // Their arguments are written as text and under a key of their own, so that no reader takes them for its conventions.
  void addSlices(std::string& out, std::span<const SliceId> slices) {
    while (!slices.empty()) {
      const Track& track = profile_.tracks[profile_.trackOf(slices[0])];
      const auto inTrack = [&](SliceId slice) { return track.slices.contains(slice); };
      const std::span own(slices.begin(), std::ranges::partition_point(slices, inTrack));
      slices = slices.subspan(own.size());
      // Each slice is left open for its arguments, and closed by the next.
      size_t begun = 0;
      bool inRecorded = false;
      const auto goTo = [&](size_t place) {
        for (; begun <= place; ++begun) {
          if (begun > 0) out += std::exchange(inRecorded, false) ? "}}}" : "}}";
          if (begun < own.size()) beginSlice(out, track, own[begun]);
        }
      };
      forEachRecorded(track, own, [&](size_t place, std::string_view name, std::string_view value) {
        goTo(place);
        appendText(out += std::exchange(inRecorded, true) ? ", " : R"(, "recorded": {)", name);
        appendText(out += ": ", value);
      });
      goTo(own.size());
    }
  }

  void forEachRecorded(const Track& track, std::span<const SliceId> slices, ArgumentSource::Visit visit) {
    if (!track.arguments || profile_.slices.locator.empty()) return;
    std::vector<uint64_t> locators;
    std::vector<size_t> places;
    for (size_t place = 0; place < slices.size(); ++place) {
      if (profile_.slices.locator[slices[place]] == kNoLocator) continue;
      locators.push_back(profile_.slices.locator[slices[place]]);
      places.push_back(place);
    }
    const auto visitPlace = [&](size_t index, std::string_view name, std::string_view value) {
      visit(places[index], name, value);
    };
    if (!track.arguments->readAll(locators, visitPlace).ok()) lostArguments_ = true;
  }

  void beginSlice(std::string& out, const Track& track, SliceId slice) const {
    const bool instant = profile_.opOf(slice).kind == OpKind::Instant;
    addEvent(out, FMT_COMPILE(R"("ph": "{}", "pid": {}, "tid": {}, "ts": {}, )"), instant ? 'i' : 'X', track.group + 1,
             threadOf_[slice], microseconds(profile_.slices.start[slice]));
    out.append(instant ? R"("s": "t")" : R"("dur": )")
        .append(instant ? "" : microseconds(profile_.slices.length[slice]));
    out.append(", ").append(heads_[profile_.slices.op[slice]]);
    if (callOf_[slice] != kNoSlice) out.append(R"(, "correlation": )").append(std::to_string(callOf_[slice]));
    if (const auto block = blocks_.find(slice); block != blocks_.end()) {
      const Tile& tile = *block->second;
      out += fmt::format(R"(, "block": [{}, {}, {}, {}])", tile.rows.begin, tile.rows.end, tile.columns.begin,
                         tile.columns.end);
    }
    out += waitArguments(slice);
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

  void addFlowPoint(std::string& out, char phase, std::string_view name, uint64_t key, SliceId slice) const {
    addEvent(
        out,
        FMT_COMPILE(
            R"("ph": "{}", "pid": {}, "tid": {}, "ts": {}, "cat": "{}", "name": "{}", "id": "0x{:x}", "bp": "e"}})"),
        phase, profile_.tracks[profile_.trackOf(slice)].group + 1, threadOf_[slice],
        microseconds(profile_.slices.start[slice]), name, name, key);
  }

  void writeFlows() {
    writeEach(profile_.launches.size(), [&](std::string& out, size_t index) {
      const Edge launch = profile_.launches.begin()[static_cast<ptrdiff_t>(index)];
      addFlowPoint(out, 's', "launch", launch.to, launch.from);
      addFlowPoint(out, 'f', "launch", launch.to, launch.to);
    });
    // Keys are hashes, which differ from run to run.
    absl::flat_hash_map<uint64_t, uint64_t> numbers;
    std::vector<Link> links;
    for (const Track& track : profile_.tracks) {
      for (const Link& link : track.flowLinks)
        links.push_back({numbers.try_emplace(link.key, numbers.size()).first->second, link.slice, link.role});
    }
    writeEach(links.size(), [&](std::string& out, size_t index) {
      const Link& link = links[index];
      addFlowPoint(out, link.role == Link::Role::Out ? 's' : (link.role == Link::Role::Through ? 't' : 'f'), "flow",
                   link.key, link.slice);
    });
  }

  void writeSeries(const Series& series) {
    const bool plain = series.unit == Unit::None || series.unit == Unit::Count;
    const std::string name = jsonText(series.name);
    const std::string key = plain ? name : jsonText(fmt::format("({})", idOf(series.unit)));
    writeEach(series.samples.size(), [&](std::string& out, size_t index) {
      addEvent(out, FMT_COMPILE(R"("ph": "C", "pid": {}, "ts": {}, "name": {}, "args": {{{}: {}}}}})"),
               series.group + 1, microseconds(series.samples[index].time), name, key, series.samples[index].value);
    });
  }

  const Profile& profile_;
  const std::function<void(std::string_view)>& write_;
  std::vector<std::string> heads_;
  std::vector<uint32_t> threadOf_;
  std::vector<SliceId> callOf_;  // The launch of device work, and for a call itself.
  absl::flat_hash_map<SliceId, const Tile*> blocks_;
  // Clear of the process ids, since Perfetto takes a thread with its process's id for the main one.
  uint32_t nextThread_ = static_cast<uint32_t>(profile_.groups.size()) + 1;
  std::atomic<bool> lostArguments_ = false;
};

}  // namespace

bool isConvertible(const Profile& profile) {
  return !profile.isTotals() && (profile.slices.size() > 0 || !profile.series.empty());
}

absl::Status writeTrace(const Profile& profile, const std::function<void(std::string_view)>& write) {
  return TraceWriter(profile, write).run();
}

}  // namespace opscope::chrome
