#include "tests/support/bundle.h"

namespace opscope::test {

void Bundle::frame(uint16_t kind, const std::string& type, const std::string& payload, uint64_t dropped) {
  const std::string contentType = "application/vnd.iree.hal.profile." + type;
  const std::string name = "gpu";
  BundleRecord header(104);
  header.u64(0, 104 + contentType.size() + name.size() + payload.size()).u64(8, payload.size()).u64(16, 1).u32(56, 104);
  header.u32(60, contentType.size()).u32(64, name.size()).u64(80, dropped > 0 ? 1 : 0).u64(88, dropped).put(100, kind);
  frames_ += header.bytes + contentType + name + payload;
}

Bundle& Bundle::chunk(const std::string& type, const std::vector<BundleRecord>& records, uint64_t dropped) {
  std::string payload;
  for (const BundleRecord& record : records) payload += record.bytes;
  frame(2, type, payload, dropped);
  return *this;
}

Bundle& Bundle::function(uint32_t ordinal, const std::string& name) {
  return chunk("executable-functions", {BundleRecord(64).u64(8, 1).u32(16, ordinal).u32(44, name.size()).tail(name)});
}

Bundle& Bundle::clocks(uint64_t hostNs, uint32_t moreFlags) {
  const auto at = [&](uint64_t ticks) {
    const uint64_t ns = hostNs + (ticks * 10);
    return BundleRecord(72)
        .u32(4, 0b1011 | moreFlags)
        .u64(24, 1000 + ticks)
        .u64(32, ns + 3'000'000'000)
        .u64(56, ns - 50)
        .u64(64, ns + 50);
  };
  return chunk("clock-correlations", {at(0), at(uint64_t{1} << 40)});
}

Bundle& Bundle::descriptor(uint64_t source, uint64_t metric, const std::string& name, uint32_t unit, uint32_t kind,
                           uint32_t semantic, uint32_t hint) {
  BundleRecord record(48);
  record.u64(8, source)
      .u64(16, metric)
      .u32(24, unit)
      .u32(28, kind)
      .u32(32, semantic)
      .u32(36, hint)
      .u32(40, name.size());
  return chunk("device-metric-descriptors", {record.tail(name)});
}

std::string Bundle::finish() {
  frame(3, "session", {});
  return "IRPF" + BundleRecord(24).u32(4, 0x60001).u32(8, 24).u64(16, 24 + frames_.size()).bytes.substr(4) + frames_;
}

BundleRecord Bundle::dispatch(uint32_t function, uint64_t startTick, uint64_t endTick, uint64_t submission) {
  return BundleRecord(88)
      .u64(16, submission)
      .u64(32, 1)
      .u32(44, function)
      .u32(48, 8)
      .u32(52, 2)
      .u32(56, 1)
      .u64(72, startTick)
      .u64(80, endTick);
}

BundleRecord Bundle::hostDispatch(uint32_t function, uint64_t startNs, uint64_t endNs) {
  return BundleRecord(152)
      .u32(4, 2)
      .u32(8, 1)
      .u64(32, 1)
      .u64(40, 1)
      .u32(76, function)
      .u64(104, startNs)
      .u64(112, endNs);
}

BundleRecord Bundle::metrics(uint64_t source, uint64_t timeNs,
                             const std::vector<std::pair<uint64_t, uint64_t>>& values) {
  BundleRecord sample(64);
  sample.u64(16, source).u64(24, timeNs - 5).u64(32, timeNs + 5).u32(60, values.size());
  for (const auto& [metric, bits] : values) sample.tail(BundleRecord(24).u64(0, metric).u64(8, bits).bytes);
  return sample;
}

}  // namespace opscope::test
