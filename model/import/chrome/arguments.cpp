#include "model/import/chrome/arguments.h"

#include "model/import/chrome/json_members.h"
#include "model/import/chrome/json_repair.h"

namespace opscope::chrome {
namespace {

// With a space between the items of a list, where a line can break.
std::string readable(std::string_view json) {
  if (!json.starts_with('[')) return textOf(json);
  std::string items;
  for (const JsonMember& item : membersOf(json)) items.append(items.empty() ? "" : ", ").append(item.value);
  return "[" + items + "]";
}

}  // namespace

absl::StatusOr<std::vector<Property>> EventArguments::read(uint64_t locator) const {
  if (!file_->unchanged()) return noLongerAvailable();
  std::vector<Property> arguments;
  absl::Status status = readEvent(locator, arguments);
  if (const auto end = ends_.find(locator); end != ends_.end()) status.Update(readEvent(end->second, arguments));
  if (!status.ok()) return status;
  return arguments;
}

absl::Status EventArguments::readEvent(uint64_t offset, std::vector<Property>& arguments) const {
  using Outcome = RepairedValue::Outcome;
  std::string event;
  for (size_t window = 4096;; window *= 4) {
    std::string text(window, '\0');
    const auto count = file_->readAt(offset, text);
    if (!count.ok()) return count.status();
    text.resize(*count);
    const Outcome outcome = repairValue(text, 0, event).outcome;
    if (outcome == Outcome::Complete) break;
    if (outcome == Outcome::Invalid || *count < window) return noLongerAvailable();
  }
  absl::flat_hash_map<std::string, size_t> places;
  for (size_t place = 0; place < arguments.size(); ++place) places[arguments[place].name] = place;
  for (const JsonMember& member : membersOf(memberOf(event, "args"))) {
    const auto [place, isNew] = places.try_emplace(member.key, arguments.size());
    if (isNew) arguments.push_back({member.key});
    arguments[place->second].value = readable(member.value);
  }
  return absl::OkStatus();
}

}  // namespace opscope::chrome
