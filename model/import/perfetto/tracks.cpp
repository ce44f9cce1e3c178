#include "model/import/perfetto/tracks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "model/base/limits.h"
#include "model/base/sorting.h"
#include "model/io/wire.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope::perfetto {
namespace {

void describeCounter(std::string_view message, Lane& lane) {
  constexpr std::array kUnits = {Unit::None, Unit::Nanoseconds, Unit::Count, Unit::Bytes};
  forEachField(message, [&](const WireField& field) {
    if (field.isVarint(3) && field.value < kUnits.size()) lane.unit = kUnits[field.value];
    if (field.isVarint(4) && field.value != 0) lane.multiplier = static_cast<double>(field.signedValue());
    if (field.isVarint(5)) lane.incremental = field.value != 0;
    if (field.isBytes(6)) lane.unitName = validUtf8(field.bytes);
  });
}

// XProf numbers its tracks to order them: "3. XLA Ops".
std::string_view withoutOrdinal(std::string_view name) {
  const size_t dot = name.find(". ");
  return dot != std::string_view::npos && parseNumber<uint32_t>(name.substr(0, dot)) ? name.substr(dot + 2) : name;
}

}  // namespace

Lane& Tracks::lane(Kind kind, uint64_t number, int64_t owner) {
  const Key key(kind, number, owner);
  if (last_.second != nullptr && last_.first == key) return *last_.second;
  Lane*& known = byKey_[key];
  if (known == nullptr) {
    requireAtMost(lanes_.size() + 1, limits::kTracks, "tracks and series");
    known = &lanes_.emplace_back();
  }
  last_ = {key, known};
  return *known;
}

TrackDraft& Tracks::draftOf(Lane& lane) {
  if (lane.draft == nullptr) lane.draft = &assembly_.builder.addTrack(0, {});
  return *lane.draft;
}

void Tracks::describe(std::string_view descriptor) {
  uint64_t uuid = 0;
  forEachField(descriptor, [&](const WireField& field) { uuid = field.isVarint(1) ? field.value : uuid; });
  Lane& own = lane(Kind::Described, uuid);
  forEachField(descriptor, [&](const WireField& field) {
    if (field.isVarint(5)) own.parent = field.value;
    if ((field.isBytes(2) || field.isBytes(10)) && !field.bytes.empty()) own.name = validUtf8(field.bytes);
    if (field.isBytes(8)) describeCounter(field.bytes, own);
    if (!field.isBytes(3) && !field.isBytes(4)) return;
    own.isProcess = field.number == 3;
    forEachField(field.bytes, [&](const WireField& inner) {
      if (inner.isVarint(1)) own.pid = inner.signedValue();
      if (inner.isVarint(2) && !own.isProcess) own.tid = inner.signedValue();
      // A process's name is often its whole command, whose arguments may be private.
      if (inner.isBytes(6) && own.isProcess)
        own.processName = afterLast(inner.bytes.substr(0, inner.bytes.find(" -")), "/");
      if (inner.isBytes(5) && !own.isProcess && !inner.bytes.empty()) own.name = validUtf8(inner.bytes);
    });
  });
}

Tracks::Place Tracks::placeOf(const Lane& lane) const {
  constexpr int kMostAncestors = 32;  // Parents may form a circle.
  Place place;
  const Lane* at = &lane;
  for (int step = 0; step < kMostAncestors; ++step) {
    place.root = at;
    if (!place.pid) place.pid = at->pid;
    if (chrome::isXlaDeviceProcess(at->name) && at != &lane) place.xlaDevice = at;
    const auto parent = at->parent == 0 ? byKey_.end() : byKey_.find(Key(Kind::Described, at->parent, 0));
    const bool isLast = parent == byKey_.end() || at->isProcess || place.xlaDevice != nullptr;
    if ((!isLast || at == &lane) && !at->name.empty())
      place.path.insert(0, at->name + (place.path.empty() ? "" : " / "));
    if (isLast) break;
    at = parent->second;
  }
  return place;
}

Places::Process& Tracks::processOf(const Place& place) {
  if (place.pid) return assembly_.places.process(static_cast<uint32_t>(*place.pid), place.pid);
  // Tracks of no process are grouped under their root, or together if they have none.
  const bool isOwnRoot = place.root->draft != nullptr || !place.root->samples.empty();
  const std::string name = isOwnRoot ? "" : place.root->name;
  Places::Process& process = assembly_.places.process(std::hash<std::string>()(name) | (uint64_t{1} << 63U), {});
  process.name = name;
  return process;
}

// In time order, and on ties in the file's, an end closes the innermost begin.
void Tracks::pair(Lane& lane) {
  TrackDraft& draft = *lane.draft;
  const auto startOf = [&](SliceId slice) { return draft.slices[slice].start; };
  sortRuns(lane.begins, {}, startOf);
  sortRuns(lane.ends, {}, &Lane::End::time);
  std::vector<SliceId> open;
  const SliceId* next = lane.begins.begin();
  for (const Lane::End& end : lane.ends) {
    while (next != lane.begins.end() && std::pair(startOf(*next), *next) < std::pair(end.time, end.beginsBefore))
      open.push_back(*next++);
    if (open.empty()) {
      ++loneEnds_;
      continue;
    }
    assembly_.close(draft, open.back(), end.time);
    open.pop_back();
  }
  open.insert(open.end(), next, std::as_const(lane.begins).end());
  for (const SliceId slice : open) assembly_.leaveOpen(draft, slice, false);
  lane.begins = {};
  lane.ends = {};
}

void Tracks::moveToXlaDevice(Lane& lane) {
  absl::flat_hash_map<OpId, OpId> moved;
  for (SliceDraft& slice : lane.draft->slices) {
    const auto [entry, isNew] = moved.try_emplace(slice.op, slice.op);
    if (Op op = isNew ? assembly_.builder.op(slice.op) : Op(); isNew && op.section != Section::Unlisted) {
      op.sameAs.reset();
      entry->second = assembly_.ops.add(chrome::movedToXlaDevice(std::move(op), withoutOrdinal(lane.name)));
    }
    slice.op = entry->second;
  }
}

void Tracks::putTrack(Lane& lane) {
  Place place = placeOf(lane);
  if (lane.gpu && !place.pid) place.pid = onlyLauncher_;
  Places& places = assembly_.places;
  Places::Process& process = processOf(place);
  TrackDraft& draft = *lane.draft;
  draft.track.name = lane.tid ? fmt::format("{} {}", lane.name.empty() ? "Thread" : lane.name, *lane.tid)
                              : (place.path.empty() ? "Track" : place.path);
  for (Link& link : draft.links) link.key = Link::isOfFlow(link.role) ? link.key : process.keyOf(link.key);
  if (place.xlaDevice != nullptr) {
    moveToXlaDevice(lane);
    places.putOnDevice(draft, process, places.device(std::string(afterLast(place.xlaDevice->name, "/device:"))));
  } else if (lane.gpu) {
    places.putOnDevice(draft, process, places.gpu(*lane.gpu));
  } else {
    places.putOnHost(draft, process);
  }
}

void Tracks::putSeries(Lane& lane) {
  const Place place = placeOf(lane);
  Places& places = assembly_.places;
  GroupId group = 0;
  if (place.xlaDevice != nullptr) {
    group = places.groupOf(places.device(std::string(afterLast(place.xlaDevice->name, "/device:"))));
  } else {
    group = lane.gpu ? places.groupOf(places.gpu(*lane.gpu)) : places.groupOf(processOf(place));
  }
  Series& series = assembly_.builder.addSeries(group, lane.name.empty() ? "Counter" : lane.name);
  series.unit = lane.unit;
  series.description = lane.unitName;
  if (lane.unit == Unit::Bytes) series.plotHint = PlotHint::Memory;
  auto restart = lane.restarts.begin();
  double sum = 0;
  for (size_t index = 0; index < lane.samples.size(); ++index) {
    if (restart != lane.restarts.end() && restart->first == index) {
      ++restart;
      sum = 0;
    }
    sum = (lane.incremental ? sum : 0) + (lane.samples[index].value * lane.multiplier);
    lane.samples[index].value = sum;
  }
  series.samples = lane.samples;
  std::erase_if(series.samples, [](const Sample& sample) { return !std::isfinite(sample.value); });
}

void Tracks::finish() {
  std::set<std::optional<int64_t>> launchers;
  for (Lane& lane : lanes_) {
    if (lane.isProcess && lane.pid)
      assembly_.places.process(static_cast<uint32_t>(*lane.pid), lane.pid).name = lane.processName;
    if (lane.draft == nullptr) continue;
    pair(lane);
    if (std::ranges::count(lane.draft->links, Link::Role::Launch, &Link::role) > 0) launchers.insert(placeOf(lane).pid);
  }
  if (launchers.size() == 1) onlyLauncher_ = *launchers.begin();
  for (Lane& lane : lanes_) {
    if (lane.draft != nullptr && !lane.draft->slices.empty()) putTrack(lane);
  }
  for (Lane& lane : lanes_) {
    if (!lane.samples.empty()) putSeries(lane);
  }
  if (loneEnds_ > 0)
    assembly_.builder.warn(
        fmt::format("Left out the ends of slices that began before the recording ({}).", countOf(loneEnds_, "slice")));
}

}  // namespace opscope::perfetto
