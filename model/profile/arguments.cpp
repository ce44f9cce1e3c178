#include "model/profile/arguments.h"

namespace opscope {

absl::Status ArgumentSource::readKey(std::span<const uint64_t> locators, std::string_view key, Found found) const {
  for (size_t index = 0; index < locators.size(); ++index) {
    const absl::StatusOr<std::vector<Property>> arguments = read(locators[index]);
    if (!arguments.ok()) return arguments.status();
    for (const Property& argument : *arguments) {
      if (argument.name == key) found(index, argument.value);
    }
  }
  return absl::OkStatus();
}

}  // namespace opscope
