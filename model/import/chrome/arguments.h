#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <optional>

#include "model/io/file.h"
#include "model/profile/arguments.h"

namespace opscope::chrome {

// Reads `args` back from the trace. A locator is the offset of the slice's event.
class EventArguments final : public ArgumentSource {
 public:
  explicit EventArguments(std::shared_ptr<const File> file) : file_(std::move(file)) {}

  // A slice that was written as two events has the arguments of both.
  void pair(uint64_t begin, uint64_t end) { ends_[begin] = end; }

  absl::StatusOr<std::vector<Property>> read(uint64_t locator) const override;
  absl::Status readAll(std::span<const uint64_t> locators, Visit visit) const override;
  absl::Status readKey(std::span<const uint64_t> locators, std::string_view key, Found found) const override;

 private:
  // Arguments other than the `wanted` one may be left out.
  absl::Status readMany(std::span<const uint64_t> locators, std::optional<std::string_view> wanted, Visit visit) const;
  absl::Status readEvent(uint64_t offset, std::vector<Property>& arguments) const;

  std::shared_ptr<const File> file_;
  absl::flat_hash_map<uint64_t, uint64_t> ends_;
};

}  // namespace opscope::chrome
