#include "model/import/chrome/event_layouts.h"

#include "model/import/chrome/scanning.h"

namespace opscope::chrome {
namespace {

// Where the keys are data, as those of counters may be, there is no end of layouts.
constexpr size_t kMostSteps = 4096;
constexpr size_t kMostAlternatives = 32;
constexpr size_t kLongestText = 256;

}  // namespace

EventLayouts::Kind EventLayouts::kindOf(char first) {
  if (first == '"') return Kind::String;
  if (first == '[') return Kind::List;
  return first == '{' ? Kind::Object : Kind::Scalar;
}

// `at` follows the fixed text. A string's closing quote is left for the next step.
[[gnu::always_inline]] inline const char* EventLayouts::endOf(Kind kind, const char* at, const char* end) {
  if (kind == Kind::Scalar) return endOfScalar(at, end);
  return kind == Kind::String ? endOfString(at, end) : endOfNested(at - 1, end);
}

[[gnu::always_inline]] inline bool EventLayouts::Step::starts(const char* at, const char* end) const {
  if (size > end - at) return false;
  const auto same = static_cast<size_t>(std::countr_zero(TextBlock(at).differencesFrom(TextBlock(text.data()))));
  return same >= size || (same == kScanBytes && std::memcmp(at, text.data(), size) == 0);
}

void EventLayouts::learn(std::string_view text, std::span<const Value> values) {
  const char* at = text.data();
  const char* end = values.empty() || steps_.size() == kMostSteps ? nullptr : endOfNested(at, at + text.size());
  if (end == nullptr) return;
  uint32_t step = 0;
  for (const Value& value : values) {
    const Kind kind = kindOf(*value.start);
    const char* rest = value.start + (kind == Kind::Scalar ? 0 : 1);
    const char* past = rest < end ? endOf(kind, rest, end) : nullptr;
    // The next step must not take the rest of a strange token for fixed text.
    if (past == nullptr || (kind == Kind::Scalar && !isSpace(*past) && *past != ',' && *past != '}')) return;
    step = stepAfter(step, {at, rest}, kind, value);
    if (step == 0) return;
    at = past;
  }
  stepAfter(step, {at, end}, Kind::End, {});
}

uint32_t EventLayouts::stepAfter(uint32_t last, std::string_view text, Kind kind, const Value& value) {
  uint32_t* link = &steps_[last].firstNext;
  size_t alternatives = 0;
  for (; *link != 0; link = &steps_[*link].alternative, ++alternatives) {
    if (steps_[*link].size == text.size() && steps_[*link].text.starts_with(text)) return *link;
  }
  if (alternatives == kMostAlternatives || steps_.size() == kMostSteps || text.size() > kLongestText) return 0;
  const uint32_t step = *link = static_cast<uint32_t>(steps_.size());
  const bool isArgument = value.key != nullptr;
  steps_.push_back({.text = std::string(text).append(kScanBytes, ' '),
                    .size = static_cast<uint32_t>(text.size()),
                    .keyAt = isArgument ? static_cast<uint32_t>(value.key - text.data()) : 0,
                    .field = value.field,
                    .meaning = isArgument ? meaningOf(value.key) : Meaning::None,
                    .kind = kind});
  return step;
}

const char* EventLayouts::read(std::string_view text, EventFields& fields, RawArguments& arguments) const {
  const char* at = text.data();
  const char* end = at + text.size();
  const Step* steps = steps_.data();
  arguments.clear();
  fields.empty = false;
  for (uint32_t next = steps[0].firstNext; next != 0;) {
    const Step& step = steps[next];
    next = step.alternative;
    if (!step.starts(at, end)) continue;
    const char* rest = at + step.size;
    if (step.kind == Kind::End) return rest;
    const char* past = endOf(step.kind, rest, end);
    if (past == nullptr) continue;

    std::string_view value(rest, past);
    if (step.kind == Kind::Scalar && *rest == 'n') value = {};
    if (step.kind == Kind::List) value = {rest - 1, past};
    if (step.kind == Kind::Object) value = {rest - 1, rest};
    if (step.keyAt != 0) {
      arguments.add(at + step.keyAt, value, step.meaning);
    } else {
      fields.*step.field = value;
    }
    at = past;
    next = step.firstNext;
  }
  return nullptr;
}

}  // namespace opscope::chrome
