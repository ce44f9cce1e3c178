#pragma once

#include <memory>

#include "model/io/file.h"
#include "model/profile/arguments.h"

namespace opscope::iree {

// The kinds of record that become slices.
enum class SpanKind : uint8_t { Dispatch, DeviceEvent, HostSpan, Region, Submission };

inline uint64_t locatorOf(SpanKind kind, uint64_t offset) { return (offset << 3) | static_cast<uint64_t>(kind); }

// IREE's name for a status code.
std::string statusName(uint32_t code);

class RecordArguments final : public ArgumentSource {
 public:
  explicit RecordArguments(std::shared_ptr<const File> file) : file_(std::move(file)) {}

  absl::StatusOr<std::vector<Property>> read(uint64_t locator) const override;

 private:
  std::shared_ptr<const File> file_;
};

}  // namespace opscope::iree
