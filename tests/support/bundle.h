#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

// Writes IREE bundles for tests, by the offsets of the format and not by the importer's tables.
namespace opscope::test {

struct BundleRecord {
  explicit BundleRecord(size_t size) : bytes(size, '\0') { u32(0, static_cast<uint32_t>(size)); }

  BundleRecord& u32(size_t at, uint32_t value) { return put(at, value); }
  BundleRecord& u64(size_t at, uint64_t value) { return put(at, value); }
  BundleRecord& tail(const std::string& more) {
    bytes += more;
    return u32(0, static_cast<uint32_t>(bytes.size()));
  }
  template <typename Value>
  BundleRecord& put(size_t at, Value value) {
    std::memcpy(bytes.data() + at, &value, sizeof value);
    return *this;
  }

  std::string bytes;
};

class Bundle {
 public:
  Bundle() { frame(1, "session", {}); }

  Bundle& chunk(const std::string& type, const std::vector<BundleRecord>& records, uint64_t dropped = 0);
  Bundle& function(uint32_t ordinal, const std::string& name);
  // Ten nanoseconds a tick, with tick 1000 at `hostNs`. The driver's clock lies three seconds away.
  Bundle& clocks(uint64_t hostNs, uint32_t moreFlags = 0);
  Bundle& descriptor(uint64_t source, uint64_t metric, const std::string& name, uint32_t unit, uint32_t kind,
                     uint32_t semantic, uint32_t hint);
  std::string finish();

  static BundleRecord dispatch(uint32_t function, uint64_t startTick, uint64_t endTick, uint64_t submission = 0);
  static BundleRecord hostDispatch(uint32_t function, uint64_t startNs, uint64_t endNs);
  static BundleRecord metrics(uint64_t source, uint64_t timeNs,
                              const std::vector<std::pair<uint64_t, uint64_t>>& values);

 private:
  void frame(uint16_t kind, const std::string& type, const std::string& payload, uint64_t dropped = 0);

  std::string frames_;
};

}  // namespace opscope::test
