#pragma once

#include <vector>

#include "model/import/iree/devices.h"

namespace opscope::iree {

// Collects metric samples raw, since their descriptors may come later, and makes a series of each source's metric.
class DeviceMetrics {
 public:
  DeviceMetrics(ProfileBuilder& builder, Devices& devices) : builder_(builder), devices_(devices) {}

  void addSource(const Record& record);
  void addDescriptor(const Record& record);
  // False if it has no usable time, or fewer values than it declares.
  bool addSample(const Record& record);
  void finish();

  enum class ValueKind : uint8_t { None, Signed, Unsigned, Real };
  struct Descriptor {
    std::string name;
    Unit unit = Unit::None;
    ValueKind kind = ValueKind::Unsigned;
    Semantic semantic = Semantic::None;
    PlotHint hint = PlotHint::None;
    std::string description;
  };

 private:
  struct Metric {
    std::optional<Descriptor> descriptor;
    std::vector<std::pair<Ticks, uint64_t>> values;
  };
  struct Source {
    std::string name;
    GroupId group = 0;
    std::vector<Ticks> times;
    std::map<uint64_t, Metric> metrics;
  };

  void addSeries(const Source& source, Metric& metric, const Descriptor& descriptor);

  ProfileBuilder& builder_;
  Devices& devices_;
  std::map<uint64_t, Source> sources_;
};

}  // namespace opscope::iree
