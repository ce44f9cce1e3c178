#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/node_hash_map.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/import/tally.h"
#include "model/io/wire.h"
#include "proto/xplane.pb.h"

// An XSpace without its events: the planes, their tables, and where their lines lie.
namespace opscope::xspace {

using Stats = google::protobuf::RepeatedPtrField<xplane::XStat>;

struct Plane {
  enum class Kind : uint8_t { Host, Gpu, Tpu, OtherDevice };

  std::string name;
  std::vector<Extent> lines;
  absl::node_hash_map<int64_t, xplane::XEventMetadata> events;
  absl::flat_hash_map<int64_t, std::string> statNames;
  Stats stats;

  Kind kind() const;
  // Both are empty if the id is unknown.
  const xplane::XEventMetadata& event(int64_t id) const;
  std::string_view statName(int64_t id) const;

  // A stat of one name may be of several types, so these convert.
  const xplane::XStat* find(const Stats& among, std::string_view statName) const;
  std::string textOf(const xplane::XStat& stat) const;
  std::string text(const Stats& among, std::string_view statName) const;
  std::optional<uint64_t> integer(const Stats& among, std::string_view statName) const;
  std::optional<double> number(const Stats& among, std::string_view statName) const;
};

struct Space {
  std::vector<std::shared_ptr<Plane>> planes;
  std::vector<std::string> hostnames;
  std::vector<std::string> complaints;  // The producer's own errors and warnings.
  Tally damage;
  bool cutShort = false;
};

Space readSpace(const File& file);

}  // namespace opscope::xspace
