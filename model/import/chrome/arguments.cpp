#include "model/import/chrome/arguments.h"

#include <simdjson.h>

#include <algorithm>
#include <cstring>

#include "model/import/chrome/chunk_reader.h"
#include "model/import/chrome/event_reader.h"
#include "model/import/chrome/json_members.h"
#include "model/import/chrome/json_repair.h"
#include "model/import/chrome/json_tokens.h"
#include "model/import/chrome/scanning.h"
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

// The same as readable() gives, added to `out`. `value` is a RawArgument's, and the event's text stops at `end`. False
// for what might need a repair.
bool appendReadable(std::string& out, std::string_view value, const char* end) {
  if (value.data() == nullptr) return false;
  if (*(value.data() - 1) == '"') {
    out += contains(value, "\\") ? std::string_view(unescaped(value)) : value;
    return true;
  }
  if (value[0] != '[' && value[0] != '{') {
    out += value;
    return fewDigits(value) >= 0 || isJsonNumber(value);
  }
  const size_t before = out.size();
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the value of an object is only its brace.
  const RepairedValue compact = repairValue({value.data(), end}, 0, out);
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
    return !needed_.empty() && ::memmem(text.data(), text.size(), needed_.data(), needed_.size()) == nullptr;
  }

  // `text` starts with the event, may end before or beyond it, and is padded. False if it cannot tell.
  bool read(std::string_view text) {
    values_.clear();
    found_.clear();
    if (reader_.readKnown(text) == nullptr && !parse(text)) return false;
    for (const auto& [key, value] : reader_.arguments().all()) {
      // The other way copes with a key that comes twice, and is the quicker for very many.
      constexpr size_t kMostKeys = 64;
      const std::string_view name(key, TextBlock::firstOf(key, [](auto c) { return (c == '"') | (c == '\\'); }));
      if (key[name.size()] != '"') return false;
      if (key_ && name != *key_) continue;
      const bool isNew = std::ranges::find(found_, name, &Found::first) == found_.end();
      if (!isNew || found_.size() == kMostKeys || !appendReadable(values_, value, text.data() + text.size()))
        return false;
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
  using Found = std::pair<std::string_view, size_t>;  // A name, and where its value ends.

  bool parse(std::string_view text) {
    const std::string_view event = text.substr(0, text.rfind('}', guessNextEvent(text, 0)) + 1);
    simdjson::ondemand::document document;
    simdjson::ondemand::value object;
    if (hasInvalidEscape(event) ||
        parser_.iterate(event, event.size() + simdjson::SIMDJSON_PADDING).get(document) != simdjson::SUCCESS ||
        document.get_value().get(object) != simdjson::SUCCESS || !reader_.read(object))
      return false;
    reader_.learnLayout(event);
    return true;
  }

  std::optional<std::string_view> key_;
  std::string needed_;  // An event without this text has nothing to give.
  simdjson::ondemand::parser parser_;
  EventReader reader_;
  std::string values_;
  std::vector<Found> found_;
};

constexpr uint64_t kUsualEventBytes = 4 << 10;

// How much to read from the first of these events on, so that one read serves its near neighbours.
size_t windowFor(std::span<const uint64_t> locators) {
  constexpr uint64_t kMostBytes = 256 << 10;
  constexpr int kMostStrays = 32;
  uint64_t last = locators[0];
  int strays = 0;
  for (const uint64_t next : locators) {
    const bool near = next >= locators[0] && next <= last + (2 * kUsualEventBytes) && next - locators[0] <= kMostBytes;
    if (near) last = std::max(last, next);
    strays = near ? 0 : strays + 1;
    if (strays == kMostStrays) break;
  }
  return last - locators[0] + kUsualEventBytes;
}

// A thread's operators, its runtime calls and its frames take turns in time, and lie far apart in the file.
class Windows {
 public:
  explicit Windows(const File& file) : file_(file) {}

  // The text from the first of these events on.
  absl::StatusOr<std::string_view> textOf(std::span<const uint64_t> locators) {
    const uint64_t begin = locators[0];
    auto* window = std::ranges::find_if(windows_, [&](const Chunk& one) {
      return begin >= one.offset && begin + kUsualEventBytes <= one.offset + one.text().size();
    });
    if (window == windows_.end()) {
      window = &windows_[reads_++ % windows_.size()];
      const size_t bytes = windowFor(locators);
      const absl::StatusOr<size_t> count = file_.readAt(begin, {window->resize(bytes), bytes});
      if (!count.ok()) return count.status();
      window->resize(*count);
      window->offset = begin;
    }
    return window->text().substr(begin - window->offset);
  }

 private:
  const File& file_;
  std::array<Chunk, 4> windows_;
  size_t reads_ = 0;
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
  Windows windows(*file_);
  for (size_t index = 0; index < locators.size(); ++index) {
    const uint64_t begin = locators[index];
    const absl::StatusOr<std::string_view> window = windows.textOf(locators.subspan(index));
    if (!window.ok()) return window.status();
    const std::string_view text = *window;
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
