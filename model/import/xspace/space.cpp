#include "model/import/xspace/space.h"

#include <fmt/format.h>

#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope::xspace {
namespace {

using xplane::XPlane;
using xplane::XSpace;
using xplane::XStat;

constexpr size_t kWindowBytes = size_t{16} << 10;

bool parse(google::protobuf::MessageLite& message, FileWireReader& reader) {
  if (reader.damaged()) return false;
  const std::string_view bytes = reader.content();
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

bool readPlaneField(const WireField& field, FileWireReader& reader, Plane& plane) {
  if (field.isBytes(XPlane::kLinesFieldNumber)) {
    plane.lines.push_back(reader.extent());
  } else if (field.isBytes(XPlane::kNameFieldNumber) && !reader.damaged()) {
    plane.name = validUtf8(reader.content());
  } else if (field.isBytes(XPlane::kEventMetadataFieldNumber)) {
    xplane::EventMetadataEntry entry;
    if (!parse(entry, reader)) return false;
    plane.events[entry.key()] = std::move(*entry.mutable_value());
  } else if (field.isBytes(XPlane::kStatMetadataFieldNumber)) {
    xplane::StatMetadataEntry entry;
    if (!parse(entry, reader)) return false;
    plane.statNames[entry.key()] = validUtf8(entry.value().name());
  } else if (field.isBytes(XPlane::kStatsFieldNumber)) {
    return parse(*plane.stats.Add(), reader);
  }
  return true;
}

std::shared_ptr<Plane> readPlane(const File& file, Extent extent, Tally& damage) {
  auto plane = std::make_shared<Plane>();
  FileWireReader reader(file, extent, kWindowBytes);
  for (WireField field; reader.next(field);) {
    if (!readPlaneField(field, reader, *plane) && !reader.damaged()) damage.note(reader.fieldOffset());
  }
  if (reader.damaged()) damage.note(reader.fieldOffset());
  return plane;
}

}  // namespace

Plane::Kind Plane::kind() const {
  if (name.starts_with("/device:GPU:")) return Kind::Gpu;
  if (name.starts_with("/device:TPU:")) return Kind::Tpu;
  return name.starts_with("/device:") ? Kind::OtherDevice : Kind::Host;
}

const xplane::XEventMetadata& Plane::event(int64_t id) const {
  const auto found = events.find(id);
  return found == events.end() ? xplane::XEventMetadata::default_instance() : found->second;
}

std::string_view Plane::statName(int64_t id) const {
  const auto found = statNames.find(id);
  return found == statNames.end() ? std::string_view() : found->second;
}

const XStat* Plane::find(const Stats& among, std::string_view statName) const {
  for (const XStat& stat : among) {
    if (this->statName(stat.metadata_id()) == statName) return &stat;
  }
  return nullptr;
}

std::string Plane::textOf(const XStat& stat) const {
  switch (stat.value_case()) {
    case XStat::kDoubleValue:
      return fmt::format("{}", stat.double_value());
    case XStat::kUint64Value:
      return std::to_string(stat.uint64_value());
    case XStat::kInt64Value:
      return std::to_string(stat.int64_value());
    case XStat::kStrValue:
      return validUtf8(stat.str_value());
    case XStat::kBytesValue:
      return fmt::format("({})", countOf(static_cast<int64_t>(stat.bytes_value().size()), "byte"));
    case XStat::kRefValue:
      return std::string(statName(static_cast<int64_t>(stat.ref_value())));
    case XStat::VALUE_NOT_SET:
      break;
  }
  return {};
}

std::string Plane::text(const Stats& among, std::string_view statName) const {
  const XStat* stat = find(among, statName);
  return stat == nullptr ? std::string() : textOf(*stat);
}

std::optional<uint64_t> Plane::integer(const Stats& among, std::string_view statName) const {
  const std::string digits = text(among, statName);
  if (const auto negative = parseNumber<int64_t>(digits)) return static_cast<uint64_t>(*negative);
  return parseNumber<uint64_t>(digits);
}

std::optional<double> Plane::number(const Stats& among, std::string_view statName) const {
  return parseNumber<double>(text(among, statName));
}

Space readSpace(const File& file) {
  Space space;
  FileWireReader reader(file, {0, file.size()}, kWindowBytes);
  for (WireField field; reader.next(field);) {
    space.cutShort = reader.damaged();
    if (field.isBytes(XSpace::kPlanesFieldNumber)) {
      space.planes.push_back(readPlane(file, reader.extent(), space.damage));
    } else if (space.cutShort) {
      break;
    } else if (field.isBytes(XSpace::kHostnamesFieldNumber)) {
      space.hostnames.push_back(validUtf8(reader.content()));
    } else if (field.isBytes(XSpace::kErrorsFieldNumber) || field.isBytes(XSpace::kWarningsFieldNumber)) {
      space.complaints.push_back(validUtf8(reader.content()));
    }
  }
  if (reader.damaged() && !space.cutShort) space.damage.note(reader.fieldOffset());
  return space;
}

}  // namespace opscope::xspace
