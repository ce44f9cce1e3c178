#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "model/base/values.h"

namespace opscope {

struct Property {
  std::string name;
  std::string value;

  bool operator==(const Property&) const = default;
};

// One argument of all slices, by SliceId.
struct ArgumentColumn {
  ValueColumn values;
  bool anyValue = false;
  absl::Status fault;  // Some could not be read.
};

// Reads a slice's arguments back from the input when they are asked for; they are most of a file's bytes.
class ArgumentSource {
 public:
  virtual ~ArgumentSource() = default;

  // `locator` is what the importer stored with the slice. May be called from any thread.
  virtual absl::StatusOr<std::vector<Property>> read(uint64_t locator) const = 0;

  // Calls `visit` for each argument of each of these slices in turn. It is quickest if they are neighbours in the file.
  using Visit = absl::FunctionRef<void(size_t index, std::string_view name, std::string_view value)>;
  virtual absl::Status readAll(std::span<const uint64_t> locators, Visit visit) const;

  // Calls `found` with the index of each of these ascending locators whose slice has the argument, and its value.
  using Found = absl::FunctionRef<void(size_t index, std::string_view value)>;
  virtual absl::Status readKey(std::span<const uint64_t> locators, std::string_view key, Found found) const;

 protected:
  static absl::Status noLongerAvailable() {
    return absl::UnavailableError("No longer available: the file has changed since it was opened.");
  }
};

}  // namespace opscope
