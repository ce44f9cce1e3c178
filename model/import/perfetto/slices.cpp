#include "model/import/perfetto/slices.h"

#include <algorithm>

#include "model/import/chrome/collective_fields.h"
#include "model/producers/rocm.h"
#include "model/text/strings.h"

namespace opscope::perfetto {
namespace {

// Kineto's category for one of rocprofv3's; empty for any other.
std::string_view likenessOf(std::string_view category, std::string_view name) {
  if (category == "hip_api") return "cuda_runtime";
  if (category == "hsa_api") return "cuda_driver";
  if (category == "marker_api") return "user_annotation";
  if (category == "memory_copy") return "gpu_memcpy";
  return category == "kernel_dispatch" ? rocm::categoryOfDispatch(name) : "";
}

}  // namespace

SliceMaker::SliceMaker(Assembly& assembly, Tracks& tracks, Interner& texts, SpilledArguments* arguments)
    : assembly_(assembly), tracks_(tracks), texts_(texts), arguments_(arguments) {
  constexpr auto kNames = std::to_array<std::pair<std::string_view, Key>>({{"correlation", kCorrelation},
                                                                           {"corr_id", kCorrelation},
                                                                           {"agent", kAgent},
                                                                           {"device", kAgent},
                                                                           {"src_agent", kSourceAgent},
                                                                           {"dst_agent", kTargetAgent},
                                                                           {"hlo_category", kType},
                                                                           {"Input Dims", kDimensions},
                                                                           {"Input type", kElementTypes},
                                                                           {"Concrete Inputs", kValues},
                                                                           {"Sequence number", kSequence},
                                                                           {"Fwd thread id", kForwardThread},
                                                                           {"Collective name", kCollective}});
  for (const auto& [name, key] : kNames) {
    const TextId id = texts_.intern(name);
    keys_.resize(texts_.size(), kKeys);
    keys_[id] = key;
  }
}

std::optional<int64_t> SliceMaker::numberOf(Key key) const {
  const Annotation* given = given_[key];
  if (given == nullptr) return std::nullopt;
  return given->text ? parseNumber<int64_t>(*given->text) : given->number;
}

std::string SliceMaker::textOf(Key key, const Sequence& sequence) const {
  return given_[key] == nullptr ? "" : valueOf(*given_[key], sequence, texts_);
}

KnownOp SliceMaker::opOf(const SliceEvent& event) {
  const TextId type = given_[kType] != nullptr ? texts_.intern(given_[kType]->text.value_or("")) : 0;
  const auto [entry, isNew] = ops_.try_emplace({event.name, event.category, type});
  if (!isNew) return entry->second;
  const std::string& name = texts_[event.name];
  const std::string& category = texts_[event.category];
  const std::string_view like = likenessOf(category, name);
  return entry->second =
             assembly_.ops.of({name, category, like, texts_[type], like == "kernel" ? std::string_view(name) : ""});
}

// A copy is on its destination, unless that is the host.
std::optional<int64_t> SliceMaker::agentOf(const SliceEvent& event) const {
  if (given_[kAgent] != nullptr) return numberOf(kAgent);
  return numberOf(texts_[event.name].ends_with("TO_HOST") ? kSourceAgent : kTargetAgent);
}

void SliceMaker::link(TrackDraft& track, Link::Role role, const SliceEvent& event) const {
  constexpr uint64_t kOfGpuEvents = uint64_t{1} << 43U;  // Above any correlation id.
  const auto correlation = static_cast<uint64_t>(numberOf(kCorrelation).value_or(0));
  if (correlation != 0) track.linkLastSlice(correlation, role);
  if (correlation != 0 && role == Link::Role::Launched) return;
  for (const uint64_t id : event.gpuEvents) track.linkLastSlice(kOfGpuEvents + id, role);
}

void SliceMaker::addDetails(TrackDraft& track, const SliceEvent& event, const Sequence& sequence) {
  if (given_[kDimensions] != nullptr)
    assembly_.ops.addInputs(
        track, {textOf(kDimensions, sequence), textOf(kElementTypes, sequence), textOf(kValues, sequence)});
  if (const std::optional<int64_t> number = numberOf(kSequence); number >= 0)
    track.autogradNumbers.append({track.lastSlice(), static_cast<uint32_t>(numberOf(kForwardThread).value_or(0)),
                                  static_cast<uint64_t>(*number)});
  if (given_[kCollective] == nullptr) return;
  // They are Kineto's arguments, whose reader takes keys as they stand in JSON.
  constexpr size_t kLongestKey = 32;  // It may read that far.
  std::deque<std::string> room;
  std::vector<chrome::RawArgument> raw;
  for (const Annotation& one : event.annotations) {
    const char* key = room.emplace_back(texts_[one.name] + '"' + std::string(kLongestKey, ' ')).c_str();
    raw.push_back({key, std::string_view(room.emplace_back('"' + valueOf(one, sequence, texts_))).substr(1)});
  }
  track.collectives.append({track.lastSlice(), assembly_.builder.addCollectiveCall(chrome::collectiveFrom(raw))});
}

bool SliceMaker::add(const SliceEvent& event, Lane& lane, const Sequence& sequence) {
  given_ = {};
  for (const Annotation& one : event.annotations) {
    if (one.name < keys_.size() && keys_[one.name] != kKeys) given_[keys_[one.name]] = &one;
  }
  Occurrence when{event.start, event.kind == SliceEvent::Kind::Whole ? event.end : event.start};
  if (arguments_ != nullptr && !event.annotations.empty()) {
    std::vector<Property> properties;
    properties.reserve(event.annotations.size());
    for (const Annotation& one : event.annotations)
      properties.push_back({validUtf8(texts_[one.name]), valueOf(one, sequence, texts_)});
    when.locator = arguments_->add(properties);
  }
  const KnownOp op = opOf(event);
  TrackDraft& track = tracks_.draftOf(lane);
  if (event.kind == SliceEvent::Kind::Instant) return assembly_.addMark(track, op.id, when);
  if (!assembly_.add(track, op, when)) return false;
  if (event.kind == SliceEvent::Kind::Begin) lane.begins.append(track.lastSlice());
  if (!lane.gpu && assembly_.builder.op(op.id).side == Side::Device) lane.gpu = agentOf(event).value_or(0);
  if (op.launchRole) link(track, *op.launchRole, event);
  if (op.nccl != nccl::Role::None) assembly_.nccl.add(track, op);
  addDetails(track, event, sequence);
  return true;
}

}  // namespace opscope::perfetto
