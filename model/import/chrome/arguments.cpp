#include "model/import/chrome/arguments.h"

#include <simdjson.h>

#include <algorithm>
#include <cstring>

#include "model/import/chrome/json_members.h"
#include "model/import/chrome/json_repair.h"
#include "model/text/strings.h"

namespace opscope::chrome {
namespace {

// With a space between the items of a list, where a line can break.
std::string readable(std::string_view json) {
  if (!json.starts_with('[')) return textOf(json);
  std::string items;
  for (const JsonMember& item : membersOf(json)) items.append(items.empty() ? "" : ", ").append(item.value);
  return "[" + items + "]";
}

// Finds one argument in events that need no repair.
class KeyFinder {
 public:
  explicit KeyFinder(std::string_view key)
      : key_(key), quoted_('"' + std::string(key) + '"'), isNeverEscaped_(std::ranges::all_of(key, [](char c) {
          return isLetter(c) || isDigit(c) || contains(" _-.%:()", {&c, 1});
        })) {}

  // `text` starts with the event, may go on beyond it, and is padded. False if it cannot tell.
  bool find(std::string_view text, std::optional<std::string>& value) {
    if (isNeverEscaped_ && ::memmem(text.data(), text.size(), quoted_.data(), quoted_.size()) == nullptr) return true;
    const size_t length = text.rfind('}') + 1;
    simdjson::ondemand::document event;
    simdjson::ondemand::object arguments;
    if (parser_.iterate(text.substr(0, length), length + simdjson::SIMDJSON_PADDING).get(event) != simdjson::SUCCESS ||
        event["args"].get_object().get(arguments) != simdjson::SUCCESS)
      return false;
    for (auto member : arguments) {
      std::string_view name;
      std::string_view json;
      if (member.unescaped_key().get(name) != simdjson::SUCCESS) return false;
      if (name != key_) continue;
      if (simdjson::to_json_string(member.value()).get(json) != simdjson::SUCCESS) return false;
      // In a list, since a bare number might go on.
      compact_.clear();
      const RepairedValue repaired = repairValue(listed_.assign("[").append(json).append("]"), 0, compact_);
      if (repaired.outcome != RepairedValue::Outcome::Complete || !repaired.repairs.empty()) return false;
      value = readable(std::string_view(compact_).substr(1, compact_.size() - 2));
    }
    return true;
  }

 private:
  std::string_view key_;
  std::string quoted_;
  bool isNeverEscaped_;
  simdjson::ondemand::parser parser_;
  std::string listed_;
  std::string compact_;
};

}  // namespace

absl::StatusOr<std::vector<Property>> EventArguments::read(uint64_t locator) const {
  if (!file_->unchanged()) return noLongerAvailable();
  std::vector<Property> arguments;
  absl::Status status = readEvent(locator, arguments);
  if (const auto end = ends_.find(locator); end != ends_.end()) status.Update(readEvent(end->second, arguments));
  if (!status.ok()) return status;
  return arguments;
}

absl::Status EventArguments::readKey(std::span<const uint64_t> locators, std::string_view key, Found found) const {
  constexpr uint64_t kWindowBytes = 256 << 10;
  constexpr uint64_t kLongestEvent = 32 << 10;
  if (!file_->unchanged()) return noLongerAvailable();
  KeyFinder finder(key);
  std::string window(kWindowBytes + simdjson::SIMDJSON_PADDING, ' ');
  uint64_t windowBegin = 0;
  uint64_t windowEnd = 0;
  for (size_t index = 0; index < locators.size(); ++index) {
    // An event ends before the next begins. Any other is read by itself.
    const uint64_t begin = locators[index];
    const uint64_t end = index + 1 < locators.size() ? locators[index + 1] : begin;
    if (end > begin && end - begin <= kLongestEvent && !ends_.contains(begin)) {
      if (end > windowEnd) {
        const absl::StatusOr<size_t> count = file_->readAt(begin, std::span(window).first(kWindowBytes));
        if (!count.ok() || *count < end - begin) return noLongerAvailable();
        windowBegin = begin;
        windowEnd = begin + *count;
      }
      std::optional<std::string> value;
      if (finder.find(std::string_view(window).substr(begin - windowBegin, end - begin), value)) {
        if (value) found(index, *value);
        continue;
      }
    }
    const auto foundHere = [&](size_t /*first*/, std::string_view value) { found(index, value); };
    if (absl::Status status = ArgumentSource::readKey(locators.subspan(index, 1), key, foundHere); !status.ok())
      return status;
  }
  return absl::OkStatus();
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
