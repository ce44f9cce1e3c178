#include "model/import/iree/hardware_counters.h"

#include <fmt/format.h>

#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope::iree {

void HardwareCounters::addCounter(const Record& record) {
  using namespace counter;
  constexpr std::array kUnits = {Unit::None, Unit::Count, Unit::Cycles, Unit::Bytes};  // Not the metrics' numbers.
  const size_t nameAt = kSize + record[kBlockLength];
  sets_[{record[kDevice], record[kSet]}][record[kOrdinal]] = {
      {validUtf8(record.text(nameAt, record[kNameLength])), kUnits[record[kUnit] < kUnits.size() ? record[kUnit] : 0],
       Measure::Kind::Counter, validUtf8(record.text(nameAt + record[kNameLength], record[kDescriptionLength]))},
      record[kFirstValue],
      record[kValueCount]};
}

bool HardwareCounters::addSample(const Record& record, uint64_t session) {
  using namespace counter_sample;
  if (record[kValueCount] > (record.bytes.size() - kSize) / sizeof(uint64_t)) return false;
  RawSample sample{record[kSet], record[kDevice], {record[kExecutable], record[kFunction]}};
  for (size_t slot = 0; slot < record[kValueCount]; ++slot) sample.slots.push_back(record[U64{kSize + (slot * 8)}]);
  if (record[kScope] == kOfTimeRange) {
    sample.rangeEnd = record.hasBit(kFlags, kHasTicks) ? record[kEnd] : 0;
  } else if (record.hasBit(kFlags, kHasDispatch)) {
    byDispatch_[{session, sample.device, record[kQueue], record[kDispatch]}].push_back(samples_.size());
  }
  devices_[sample.device].hasTicks = true;
  samples_.push_back(std::move(sample));
  return true;
}

double HardwareCounters::sumOf(const RawSample& sample, const Slots& counter) {
  double sum = 0;
  for (size_t slot = counter.first; slot < std::min(counter.first + counter.count, sample.slots.size()); ++slot) {
    sum += static_cast<double>(sample.slots[slot]);
  }
  return sum;
}

void HardwareCounters::append(const RawSample& sample, Values& values) {
  for (const auto& [ordinal, counter] : sets_[{sample.device, sample.set}]) {
    if (counter.first < sample.slots.size())
      values.emplace_back(builder_.addMeasure(counter.measure), sumOf(sample, counter));
  }
}

HardwareCounters::Values HardwareCounters::take(const DispatchKey& dispatch) {
  Values values;
  const auto found = byDispatch_.empty() ? byDispatch_.end() : byDispatch_.find(dispatch);
  if (found == byDispatch_.end()) return values;
  for (const size_t index : found->second) {
    if (!std::exchange(samples_[index].taken, true)) append(samples_[index], values);
  }
  return values;
}

void HardwareCounters::addToSeries(const RawSample& sample) {
  const Devices::Entry& device = devices_[sample.device];
  const auto time =
      device.clock.exists() && sample.rangeEnd > 0U ? device.clock.hostTimeOf(*sample.rangeEnd) : std::nullopt;
  if (!time) return;
  for (const auto& [ordinal, counter] : sets_[{sample.device, sample.set}]) {
    Series*& series = series_[{sample.device, counter.measure.name}];
    if (series == nullptr) {
      series = &builder_.addSeries(device.group, counter.measure.name);
      series->description = counter.measure.description;
      series->topic = "Hardware counters";
      series->unit = counter.measure.unit;
      series->semantic = Semantic::Delta;
    }
    series->samples.push_back({*time, sumOf(sample, counter)});
  }
}

void HardwareCounters::finish(OpTable& ops) {
  int64_t undescribed = 0;
  for (const RawSample& sample : samples_) {
    if (sets_[{sample.device, sample.set}].empty()) {
      ++undescribed;
    } else if (sample.rangeEnd) {
      addToSeries(sample);
    } else if (!sample.taken) {
      Aggregate run{ops.dispatch(sample.device, sample.function, Side::Device, Section::Untimed), 1};
      append(sample, run.readings);
      builder_.addAggregate(std::move(run));
    }
  }
  if (undescribed > 0) builder_.warn(fmt::format("Left out {} of unknown counters.", countOf(undescribed, "sample")));
}

}  // namespace opscope::iree
