#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <string>
#include <vector>

namespace opscope {

struct Property {
  std::string name;
  std::string value;

  bool operator==(const Property&) const = default;
};

// Reads a slice's arguments back from the input when they are asked for; they are most of a file's bytes.
class ArgumentSource {
 public:
  virtual ~ArgumentSource() = default;

  // `locator` is what the importer stored with the slice. May be called from any thread.
  virtual absl::StatusOr<std::vector<Property>> read(uint64_t locator) const = 0;

 protected:
  static absl::Status noLongerAvailable() {
    return absl::UnavailableError("No longer available: the file has changed since it was opened.");
  }
};

}  // namespace opscope
