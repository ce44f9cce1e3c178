#include "model/import/xspace/line_reader.h"

#include <absl/hash/hash.h>

#include <array>
#include <bit>
#include <cmath>

#include "model/profile/heap_draft.h"
#include "model/text/strings.h"

namespace opscope::xspace {
namespace {

using Role = StatRoles::Role;
using xplane::XEvent;
using xplane::XLine;
using xplane::XStat;

constexpr size_t kWindowBytes = size_t{256} << 10;
constexpr Ticks kLongestOffset = kMostTicks / 2;  // The line's own timestamp may add as much again.

struct NamedRole {
  std::string_view name;
  Role role;
  bool onlyForFlows = false;
};

constexpr auto kRoles = std::to_array<NamedRole>({
    {"hlo_op", Role::HloOp},
    {"hlo_module", Role::HloModule},
    {"program_id", Role::Program},
    {"tf_op", Role::FrameworkOp},
    {"level 0", Role::FrameworkOp},  // Its name until 2020.
    {"name", Role::Scope},
    {"step_num", Role::Step},
    {"correlation_id", Role::Correlation},
    {"device_offset_ps", Role::DeviceOffset},
    {"device_duration_ps", Role::DeviceDuration},
    {"allocator_name", Role::Allocator},
    {"index_on_host", Role::Allocator},
    {"device_ordinal", Role::Allocator},
    {"bytes_allocated", Role::BytesInUse},
    {"bytes_reserved", Role::BytesReserved},
    {"addr", Role::Address},
    {"allocation_bytes", Role::BlockBytes},
    {"_ipl_stage_id", Role::InputStage},
    {"_ipl_stage_cat", Role::InputStageCategory},
    {"self_duration_ps", Role::SelfDuration},
    {"min_duration_ps", Role::MinDuration},
    {"_pt", Role::ProducerType, true},
    {"_p", Role::Producer, true},
    {"_ct", Role::ConsumerType, true},
    {"_c", Role::Consumer, true},
    {"flow", Role::Flow, true},
});

// The values of one event's stats, by role.
class EventStats {
 public:
  void clear() { present_ = {}; }
  void set(Role role, const WireField& value) {
    present_.insert(role);
    values_[static_cast<size_t>(role)] = value;
  }
  bool empty() const { return present_.empty(); }
  bool has(Role role) const { return present_.contains(role); }
  const WireField& operator[](Role role) const { return values_[static_cast<size_t>(role)]; }

 private:
  EnumSet<Role> present_;
  std::array<WireField, static_cast<size_t>(Role::MinDuration) + 1> values_;
};

struct EventHeader {
  int64_t metadata = 0;
  Ticks offset = 0;
  Ticks duration = 0;
  std::optional<int64_t> occurrences;
};

bool usable(Ticks start, Ticks length) {
  return start >= -kLongestOffset && start <= kLongestOffset && length >= 0 && length <= kLongestOffset;
}

class LineReader {
 public:
  LineReader(const Plane& plane, const StatRoles& roles, uint64_t host)
      : plane_(plane), roles_(roles), host_(host), onHost_(plane.kind() == Plane::Kind::Host) {}

  Line read(FileWireReader& reader, Progress& progress) && {
    uint64_t reported = 0;
    for (std::string_view event; reader.takeBytes(XLine::kEventsFieldNumber, event) || findEvent(reader, event);) {
      readEvent(event, reader.fieldOffset());
      reported += reader.extent().end - reader.fieldOffset();
      if (reported < kWindowBytes) continue;
      progress.bytesDone += std::exchange(reported, 0);
      if (progress.cancelled) break;
    }
    if (reader.damaged()) line_.damage.note(reader.fieldOffset());
    return std::move(line_);
  }

 private:
  bool findEvent(FileWireReader& reader, std::string_view& event) {
    for (WireField field; reader.next(field) && !reader.damaged();) {
      if (field.isBytes(XLine::kEventsFieldNumber)) {
        event = reader.content();
        return true;
      }
      readHeaderField(field, reader);
    }
    return false;
  }

  void readHeaderField(const WireField& field, FileWireReader& reader) {
    if (field.isVarint(XLine::kIdFieldNumber)) line_.id = field.signedValue();
    if (field.isVarint(XLine::kDisplayIdFieldNumber)) line_.displayId = field.signedValue();
    if (field.isVarint(XLine::kTimestampNsFieldNumber)) line_.timestampNs = field.signedValue();
    if (field.isBytes(XLine::kNameFieldNumber)) line_.name = validUtf8(reader.content());
    if (field.isBytes(XLine::kDisplayNameFieldNumber)) line_.displayName = validUtf8(reader.content());
    ofCounters_ = line_.name == "_counters_";
  }

  void readEvent(std::string_view bytes, uint64_t locator) {
    EventHeader event;
    stats_.clear();
    if (!readInOrder(bytes, event) && !readInAnyOrder(bytes, event)) return line_.damage.note(locator);
    if (!usable(event.offset, event.duration)) return line_.unusableTimes.note(locator);
    if (event.occurrences) return addAggregate(event, *event.occurrences);
    if (ofCounters_ && addSamples(event, bytes)) return;
    line_.slices.append({event.offset, event.duration, opOf(event.metadata)});
    if (roles_.inspectable()) line_.locators.append(locator);
    if (!stats_.empty()) addSideEffects(event);
  }

  // As protobuf writes nearly all events. What it takes before it gives up is also taken in any order.
  bool readInOrder(std::string_view bytes, EventHeader& event) {
    WireReader reader(bytes);
    uint64_t number = 0;
    if (reader.takeVarint(XEvent::kMetadataIdFieldNumber, number)) event.metadata = static_cast<int64_t>(number);
    if (reader.takeVarint(XEvent::kOffsetPsFieldNumber, number)) event.offset = static_cast<Ticks>(number);
    if (reader.takeVarint(XEvent::kDurationPsFieldNumber, number)) event.duration = static_cast<Ticks>(number);
    for (std::string_view stat; reader.takeBytes(XEvent::kStatsFieldNumber, stat);) {
      if (!readUsualStat(stat) && !readStat(stat)) return false;
    }
    return reader.left() == 0;
  }

  bool readInAnyOrder(std::string_view bytes, EventHeader& event) {
    WireReader reader(bytes);
    for (WireField field; reader.next(field);) {
      if (field.isBytes(XEvent::kStatsFieldNumber) && !readUsualStat(field.bytes) && !readStat(field.bytes))
        return false;
      if (field.isVarint(XEvent::kMetadataIdFieldNumber)) event.metadata = field.signedValue();
      if (field.isVarint(XEvent::kOffsetPsFieldNumber)) event.offset = field.signedValue();
      if (field.isVarint(XEvent::kDurationPsFieldNumber)) event.duration = field.signedValue();
      if (field.isVarint(XEvent::kNumOccurrencesFieldNumber)) event.occurrences = field.signedValue();
    }
    return !reader.damaged();
  }

  // Most stats are of no interest, and most others are a number or a reference.
  [[gnu::always_inline]] bool readUsualStat(std::string_view bytes) {
    WireReader reader(bytes);
    uint64_t id = 0;
    if (!reader.takeVarint(XStat::kMetadataIdFieldNumber, id)) return false;
    const Role role = roles_[static_cast<int64_t>(id)];
    if (role == Role::None) return true;
    uint64_t value = 0;
    const auto takes = [&](int number) { return reader.takeVarint(number, value) ? number : 0; };
    int number = takes(XStat::kRefValueFieldNumber);
    if (number == 0) number = takes(XStat::kInt64ValueFieldNumber);
    if (number == 0) number = takes(XStat::kUint64ValueFieldNumber);
    if (number == 0 || reader.left() > 0) return false;
    stats_.set(role, {.number = static_cast<uint32_t>(number), .value = value});
    return true;
  }

  bool readStat(std::string_view bytes) {
    WireReader reader(bytes);
    int64_t id = 0;
    WireField value;
    for (WireField field; reader.next(field);) {
      if (field.isVarint(XStat::kMetadataIdFieldNumber)) {
        id = field.signedValue();
      } else if (field.number <= XStat::kRefValueFieldNumber) {
        value = field;
      }
    }
    if (const Role role = roles_[id]; role != Role::None && value.number != 0) stats_.set(role, value);
    return !reader.damaged();
  }

  OpId opOf(int64_t metadata) {
    OpKey key{.metadata = metadata};
    // An allocation names the op that asked for it, but is no run of that op.
    if (!stats_.empty() && !stats_.has(Role::BytesInUse)) {
      key.hloOp = text(Role::HloOp);
      key.hloModule = text(Role::HloModule);
      key.frameworkOp = text(Role::FrameworkOp);
      key.scope = key.hloOp != 0 ? text(Role::Scope) : 0;
      key.inputStage = stats_.has(Role::InputStage) ? text(Role::InputStageCategory) : 0;
      key.hasProgram = stats_.has(Role::Program);
      key.program = integer(Role::Program);
      key.hasStep = stats_.has(Role::Step);
      key.step = static_cast<int64_t>(integer(Role::Step));
      key.correlated = stats_.has(Role::Correlation);
    }
    // Events of one name are nearly always one op.
    OpId& last = lastOps_[static_cast<uint64_t>(metadata) % lastOps_.size()];
    if (last < line_.ops.size() && line_.ops[last] == key) return last;
    const auto [entry, isNew] = opIds_.try_emplace(key, static_cast<OpId>(line_.ops.size()));
    if (isNew) line_.ops.push_back(key);
    return last = entry->second;
  }

  void addAggregate(const EventHeader& event, int64_t occurrences) {
    Aggregate aggregate{opOf(event.metadata), std::clamp<int64_t>(occurrences, 1, INT64_MAX >> 20), event.duration,
                        event.duration, std::nullopt};
    const auto within = [&](Role role) {
      return std::clamp<Ticks>(static_cast<Ticks>(integer(role)), 0, event.duration);
    };
    if (stats_.has(Role::SelfDuration)) aggregate.self = within(Role::SelfDuration);
    if (stats_.has(Role::MinDuration)) aggregate.shortest = within(Role::MinDuration);
    line_.aggregates.push_back(aggregate);
  }

  // Each number among its stats is a sample, but for those that place the event. False if it has none.
  bool addSamples(const EventHeader& header, std::string_view bytes) {
    XEvent event;
    if (!event.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return false;
    bool any = false;
    for (const XStat& stat : event.stats()) {
      const bool isNumber = stat.has_double_value() || stat.has_int64_value() || stat.has_uint64_value();
      const Role role = roles_[stat.metadata_id()];
      if (!isNumber || role == Role::DeviceOffset || role == Role::DeviceDuration ||
          plane_.statName(stat.metadata_id()) == "group_id")
        continue;
      any = true;
      // The two that it does not have are 0.
      const double value =
          stat.double_value() + static_cast<double>(stat.int64_value()) + static_cast<double>(stat.uint64_value());
      if (std::isfinite(value)) line_.counters[{header.metadata, stat.metadata_id()}].push_back({header.offset, value});
    }
    return any;
  }

  void addSideEffects(const EventHeader& event) {
    const auto slice = static_cast<uint32_t>(line_.slices.size() - 1);
    const auto link = [&](Link::Role role, uint64_t type, uint64_t id) {
      // Added, so that the keys keep the order of the correlation ids.
      line_.links.append({absl::HashOf(host_, type) + id, slice, role});
    };
    if (stats_.has(Role::Correlation)) {
      link(onHost_ ? Link::Role::Launch : Link::Role::Launched, 0, integer(Role::Correlation));
    }
    if (stats_.has(Role::Producer)) link(Link::Role::Out, integer(Role::ProducerType), integer(Role::Producer));
    if (stats_.has(Role::Consumer)) link(Link::Role::In, integer(Role::ConsumerType), integer(Role::Consumer));
    // The low two bits are the direction, and the rest the id.
    if (const uint64_t flow = integer(Role::Flow); (flow & 3) != 0) {
      constexpr std::array kDirections = {Link::Role::In, Link::Role::Out, Link::Role::Through};
      link(kDirections[(flow & 3) - 1], UINT64_MAX, flow >> 2);
    }
    if (stats_.has(Role::DeviceOffset) && stats_.has(Role::DeviceDuration)) {
      const auto start = static_cast<Ticks>(integer(Role::DeviceOffset));
      const auto length = static_cast<Ticks>(integer(Role::DeviceDuration));
      if (usable(start, length)) line_.deviceSpans.push_back({slice, start, length});
    }
    if (stats_.has(Role::BytesInUse) && stats_.has(Role::Allocator)) {
      // A TPU keeps the temporaries of a running program apart, as reserved.
      const double bytes =
          static_cast<double>(integer(Role::BytesInUse)) + static_cast<double>(integer(Role::BytesReserved));
      const auto size = static_cast<int64_t>(std::min<uint64_t>(integer(Role::BlockBytes), HeapDraft::kMostBytes));
      const bool frees = contains(plane_.event(event.metadata).name(), "Deallocation");
      line_.allocations.push_back({event.offset, bytes, text(Role::Allocator), integer(Role::Address),
                                   frees ? -size : size, text(Role::FrameworkOp)});
    }
  }

  uint32_t text(Role role) {
    if (!stats_.has(role)) return 0;
    const WireField& value = stats_[role];
    if (value.number != XStat::kRefValueFieldNumber || value.type == WireType::Bytes ||
        value.value >= smallReferences_.size())
      return textOf(value);
    uint32_t& known = smallReferences_[value.value];
    return known != 0 ? known : known = textOf(value);
  }

  uint32_t textOf(const WireField& value) {
    if (value.type == WireType::Bytes) return line_.texts.intern(value.bytes);
    if (value.number != XStat::kRefValueFieldNumber) return line_.texts.intern(std::to_string(value.signedValue()));
    const auto [entry, isNew] = references_.try_emplace(value.value);
    if (isNew) entry->second = line_.texts.intern(plane_.statName(value.signedValue()));
    return entry->second;
  }

  // As a 64-bit pattern, since one stat is signed in some events and unsigned in others.
  uint64_t integer(Role role) {
    if (!stats_.has(role)) return 0;
    const WireField& value = stats_[role];
    if (value.number == XStat::kInt64ValueFieldNumber || value.number == XStat::kUint64ValueFieldNumber)
      return value.value;
    if (value.number == XStat::kDoubleValueFieldNumber) {
      const auto real = std::bit_cast<double>(value.value);
      return real >= 0 && real < 1e19 ? static_cast<uint64_t>(real) : 0;
    }
    const std::string& digits = line_.texts[text(role)];
    return parseNumber<uint64_t>(digits).value_or(static_cast<uint64_t>(parseNumber<int64_t>(digits).value_or(0)));
  }

  const Plane& plane_;
  const StatRoles& roles_;
  uint64_t host_;
  bool onHost_;
  bool ofCounters_ = false;
  Line line_;
  EventStats stats_;
  std::array<OpId, 2048> lastOps_{};
  std::array<uint32_t, 2048> smallReferences_{};
  absl::flat_hash_map<OpKey, OpId> opIds_;
  absl::flat_hash_map<uint64_t, uint32_t> references_;
};

}  // namespace

StatRoles::StatRoles(const Plane& plane, bool inspectable) : inspectable_(inspectable), small_(4096, Role::None) {
  for (const auto& [id, name] : plane.statNames) {
    const auto* named = std::ranges::find(kRoles, name, &NamedRole::name);
    if (named == kRoles.end() || (named->onlyForFlows && !inspectable)) continue;
    (static_cast<uint64_t>(id) < small_.size() ? small_[static_cast<size_t>(id)] : large_[id]) = named->role;
  }
}

Role StatRoles::ofLarge(int64_t id) const {
  const auto found = large_.find(id);
  return found == large_.end() ? Role::None : found->second;
}

Line readLine(const File& file, Extent extent, const Plane& plane, const StatRoles& roles, uint64_t host,
              Progress& progress) {
  FileWireReader reader(file, extent, kWindowBytes);
  return LineReader(plane, roles, host).read(reader, progress);
}

}  // namespace opscope::xspace
