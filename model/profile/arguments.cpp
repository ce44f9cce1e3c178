#include "model/profile/arguments.h"

namespace opscope {

absl::Status ArgumentSource::readAll(std::span<const uint64_t> locators, Visit visit) const {
  for (size_t index = 0; index < locators.size(); ++index) {
    const absl::StatusOr<std::vector<Property>> arguments = read(locators[index]);
    if (!arguments.ok()) return arguments.status();
    for (const Property& argument : *arguments) visit(index, argument.name, argument.value);
  }
  return absl::OkStatus();
}

absl::Status ArgumentSource::readKey(std::span<const uint64_t> locators, std::string_view key, Found found) const {
  return readAll(locators, [&](size_t index, std::string_view name, std::string_view value) {
    if (name == key) found(index, value);
  });
}

}  // namespace opscope
