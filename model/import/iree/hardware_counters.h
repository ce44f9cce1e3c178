#pragma once

#include "model/import/iree/devices.h"
#include "model/import/iree/op_table.h"

namespace opscope::iree {

// Counter samples: those of a dispatch go to its slice, and those of a time range become series.
class HardwareCounters {
 public:
  using DispatchKey = std::tuple<uint64_t, uint32_t, uint32_t, uint64_t>;  // Session, device, queue, event.
  using Values = std::vector<MeasuredSum>;

  HardwareCounters(ProfileBuilder& builder, Devices& devices) : builder_(builder), devices_(devices) {}

  void addCounter(const Record& record);
  // False if it has fewer values than it declares.
  bool addSample(const Record& record, uint64_t session);

  // Each of these needs all frames to have been read.
  Values take(const DispatchKey& dispatch);
  // Adds the samples that were not taken.
  void finish(OpTable& ops);

 private:
  struct Slots {
    Measure measure;
    size_t first = 0;
    size_t count = 0;  // One for each instance of the hardware block.
  };
  struct RawSample {
    uint64_t set = 0;
    uint32_t device = 0;
    FunctionId function;
    std::optional<uint64_t> rangeEnd;
    std::vector<uint64_t> slots;
    bool taken = false;
  };

  static double sumOf(const RawSample& sample, const Slots& counter);
  void append(const RawSample& sample, Values& values);
  void addToSeries(const RawSample& sample);

  ProfileBuilder& builder_;
  Devices& devices_;
  std::map<std::pair<uint32_t, uint64_t>, std::map<uint32_t, Slots>> sets_;  // By device and set, then by ordinal.
  std::vector<RawSample> samples_;
  absl::flat_hash_map<DispatchKey, std::vector<size_t>> byDispatch_;
  std::map<std::pair<uint32_t, std::string>, Series*> series_;
};

}  // namespace opscope::iree
