#include "model/import/chrome/faults.h"

namespace opscope::chrome {
namespace {

// In the order of Repair.
constexpr std::array<std::string_view, kRepairKinds> kRepairTexts = {
    "Repaired quotes that were not escaped",
    "Read backslashes that were not escaped as plain characters",
    "Kept control characters that were not escaped",
    "Replaced bytes that are not UTF-8",
    "Kept values that are not JSON, such as inf or nan, as text",
    "Read keys without a value as null",
    "Ignored commas before a closing bracket",
};

struct Loss {
  Tally Faults::* tally;
  std::string_view text;
  std::string_view noun;
};

constexpr auto kLosses = std::to_array<Loss>({
    {&Faults::unreadable, "Lost text that could not be read as events", "place"},
    {&Faults::notEvents, "Skipped items of the event list that have no phase", "item"},
    {&Faults::unusableTimes, "Left out events whose time is missing, negative in length or out of range", "event"},
    {&Faults::zeroTimes, "Left out events whose start and length are both 0, far from all others", "event"},
    {&Faults::unknownPhases, "Skipped events of kinds that are not shown, such as samples and memory dumps", "event"},
    {&Faults::unfinished, "Slices that never end are drawn to the end, but left out of totals", "slice"},
    {&Faults::loneEnds, "Left out the ends of slices that began before the recording", "slice"},
});

}  // namespace

void Faults::noteRepairs(EnumSet<Repair> made, uint64_t offset) {
  for (size_t kind = 0; kind < kRepairKinds; ++kind) {
    if (made.contains(static_cast<Repair>(kind))) repairs[kind].note(offset);
  }
}

void Faults::merge(const Faults& other) {
  for (size_t kind = 0; kind < kRepairKinds; ++kind) repairs[kind].merge(other.repairs[kind]);
  for (const Loss& loss : kLosses) (this->*loss.tally).merge(other.*loss.tally);
}

std::vector<std::string> Faults::warnings() const {
  std::vector<std::string> texts;
  for (const Loss& loss : kLosses) {
    if ((this->*loss.tally).count > 0) texts.push_back((this->*loss.tally).warning(loss.text, loss.noun));
  }
  for (size_t kind = 0; kind < kRepairKinds; ++kind) {
    if (repairs[kind].count > 0) texts.push_back(repairs[kind].warning(kRepairTexts[kind], "place"));
  }
  return texts;
}

}  // namespace opscope::chrome
