#include "model/import/iree/devices.h"

#include <fmt/format.h>

#include "model/producers/devices.h"

namespace opscope::iree {

Devices::Entry& Devices::operator[](uint32_t ordinal) {
  const auto [entry, isNew] = entries_.try_emplace(ordinal);
  if (isNew) entry->second.group = builder_.addGroup({});
  return entry->second;
}

void Devices::finish() {
  for (auto& [ordinal, entry] : entries_) {
    const std::string name = ordinal == kNoOrdinal ? "Host" : fmt::format("Device {}", ordinal);
    if (entry.hasTicks)
      entry.accelerator =
          builder_.addDevice({.name = name, .model = entry.driver, .kind = deviceKindOfName(entry.driver)});
    builder_.group(entry.group) = {
        {entry.driver.empty() || entry.hasTicks ? name : fmt::format("{} ({})", name, entry.driver),
         entry.hasTicks ? Side::Device : Side::Host, entry.accelerator},
        ordinal};
    builder_.addFact("Driver", entry.driver);
  }
}

}  // namespace opscope::iree
