#include "model/import/chrome/arguments.h"

#include <simdjson.h>

#include <algorithm>
#include <cstring>

#include "model/import/chrome/chunk_reader.h"
#include "model/import/chrome/json_members.h"
#include "model/import/chrome/json_repair.h"
#include "model/import/chrome/json_tokens.h"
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

// The same as readable() gives, added to `out`. False for what might need a repair.
bool appendReadable(std::string& out, std::string_view json) {
  if (hasInvalidEscape(json)) return false;
  if (json.starts_with('"')) {
    out += contains(json, "\\") ? unescaped(unquoted(json)) : unquoted(json);
    return true;
  }
  if (!json.starts_with('[') && !json.starts_with('{')) {
    out += json;
    return isJsonNumber(json);
  }
  const size_t before = out.size();
  const RepairedValue compact = repairValue(json, 0, out);
  out.replace(before, std::string::npos, readable(std::string_view(out).substr(before)));
  return compact.outcome == RepairedValue::Outcome::Complete && compact.repairs.empty();
}

// Reads the arguments of events that need no repair, or only the one with a key.
class QuickReader {
 public:
  explicit QuickReader(std::optional<std::string_view> key) : key_(key) {
    const auto isNeverEscaped = [](char c) { return isLetter(c) || isDigit(c) || contains(" _-.%:()", {&c, 1}); };
    if (key && std::ranges::all_of(*key, isNeverEscaped)) needed_ = '"' + std::string(*key) + '"';
  }

  // Whether nothing is wanted of a text that holds a whole event.
  bool canSkip(std::string_view text) const {
    return ::memmem(text.data(), text.size(), needed_.data(), needed_.size()) == nullptr;
  }

  // `text` starts with the event, may end before or beyond it, and is padded. False if it cannot tell.
  bool read(std::string_view text) {
    values_.clear();
    found_.clear();
    const std::string_view event = text.substr(0, text.rfind('}', guessNextEvent(text, 0)) + 1);
    simdjson::ondemand::document document;
    simdjson::ondemand::object arguments;
    if (parser_.iterate(event, event.size() + simdjson::SIMDJSON_PADDING).get(document) != simdjson::SUCCESS ||
        document["args"].get_object().get(arguments) != simdjson::SUCCESS)
      return false;
    for (auto member : arguments) {
      std::string_view name;
      std::string_view json;
      if (member.unescaped_key().get(name) != simdjson::SUCCESS) return false;
      if (key_ && name != *key_) continue;
      if (simdjson::to_json_string(member.value()).get(json) != simdjson::SUCCESS) return false;
      if (!appendReadable(values_, trimmed(json))) return false;
      found_.emplace_back(name, values_.size());
    }
    return true;
  }

  void visitAll(size_t index, ArgumentSource::Visit visit) const {
    size_t begin = 0;
    for (const auto& [name, end] : found_)
      visit(index, name, std::string_view(values_).substr(0, end).substr(std::exchange(begin, end)));
  }

 private:
  std::optional<std::string_view> key_;
  std::string needed_ = R"("args")";  // An event without this text has nothing to give.
  simdjson::ondemand::parser parser_;
  std::string values_;
  std::vector<std::pair<std::string_view, size_t>> found_;  // Each name, and where its value ends.
};

constexpr uint64_t kUsualEventBytes = 4 << 10;

// How much to read from the first of these events on, so that one read serves its near neighbours.
size_t windowFor(std::span<const uint64_t> locators) {
  constexpr uint64_t kMostBytes = 256 << 10;
  uint64_t last = locators[0];
  for (const uint64_t next : locators) {
    if (next < locators[0] || next > last + (2 * kUsualEventBytes) || next - locators[0] > kMostBytes) break;
    last = std::max(last, next);
  }
  return last - locators[0] + kUsualEventBytes;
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

absl::Status EventArguments::readAll(std::span<const uint64_t> locators, Visit visit) const {
  return readMany(locators, std::nullopt, visit);
}

absl::Status EventArguments::readKey(std::span<const uint64_t> locators, std::string_view key, Found found) const {
  return readMany(locators, key, [&](size_t index, std::string_view name, std::string_view value) {
    if (name == key) found(index, value);
  });
}

absl::Status EventArguments::readMany(std::span<const uint64_t> locators, std::optional<std::string_view> wanted,
                                      Visit visit) const {
  if (!file_->unchanged()) return noLongerAvailable();
  QuickReader reader(wanted);
  Chunk window;
  for (size_t index = 0; index < locators.size(); ++index) {
    const uint64_t begin = locators[index];
    if (begin < window.offset || begin + kUsualEventBytes > window.offset + window.text().size()) {
      const size_t bytes = windowFor(locators.subspan(index));
      const absl::StatusOr<size_t> count = file_->readAt(begin, {window.resize(bytes), bytes});
      if (!count.ok()) return count.status();
      window.resize(*count);
      window.offset = begin;
    }
    const std::string_view text = window.text().substr(begin - window.offset);
    // An event ends before any other begins.
    const uint64_t toNext = index + 1 < locators.size() ? locators[index + 1] - begin : UINT64_MAX;
    const bool single = !ends_.contains(begin);
    if (single && toNext > 0 && toNext <= text.size() && reader.canSkip(text.substr(0, toNext))) continue;
    if (single && reader.read(text)) {
      reader.visitAll(index, visit);
      continue;
    }
    const absl::StatusOr<std::vector<Property>> arguments = read(begin);
    if (!arguments.ok()) return arguments.status();
    for (const Property& argument : *arguments) visit(index, argument.name, argument.value);
  }
  return absl::OkStatus();
}

absl::Status EventArguments::readEvent(uint64_t offset, std::vector<Property>& arguments) const {
  using Outcome = RepairedValue::Outcome;
  std::string event;
  for (size_t window = 1024;; window *= 4) {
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
