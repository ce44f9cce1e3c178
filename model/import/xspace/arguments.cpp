#include "model/import/xspace/arguments.h"

#include "model/text/strings.h"

namespace opscope::xspace {

absl::StatusOr<std::vector<Property>> EventStatsSource::read(uint64_t locator) const {
  constexpr size_t kWindowBytes = 1024;
  FileWireReader reader(*file_, {locator, file_->size()}, kWindowBytes);
  WireField field;
  xplane::XEvent event;
  if (!file_->unchanged() || !reader.next(field) || reader.damaged() ||
      !event.ParseFromString(std::string(reader.content()))) {
    return noLongerAvailable();
  }
  const xplane::XEventMetadata& metadata = plane_->event(event.metadata_id());
  std::vector<Property> stats;
  for (const Stats* list : {&event.stats(), &metadata.stats()}) {
    for (const xplane::XStat& stat : *list) {
      stats.push_back({std::string(plane_->statName(stat.metadata_id())), plane_->textOf(stat)});
    }
  }
  if (!metadata.display_name().empty() && metadata.display_name() != metadata.name()) {
    stats.push_back({"long_name", validUtf8(metadata.name())});
  }
  return stats;
}

}  // namespace opscope::xspace
