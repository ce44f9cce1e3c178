#pragma once

#include <QString>
#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/profile/time.h"
#include "model/session/workspace/workspace.h"

namespace opscope {

// An option of `opscope export` that belongs to a view. Several views may have one of the same name.
struct Flag {
  const char* name;
  const char* help;            // Goes on from "For VIEW: ".
  const char* valueName = "";  // Empty for a switch.
};

// One of the values that a flag can take.
template <typename Value>
struct FlagChoice {
  std::string_view id;
  Value value;
};

template <typename Value, size_t Count>
QString flagValueOf(const std::array<FlagChoice<Value>, Count>& choices, Value value) {
  return QString::fromStdString(std::string(std::ranges::find(choices, value, &FlagChoice<Value>::value)->id));
}

// The flags that were given. A bad value is reported, and reads as if the flag were not set.
class FlagReader {
 public:
  virtual ~FlagReader() = default;

  virtual bool isSet(const char* name) const = 0;
  virtual std::string value(const char* name) const = 0;
  virtual std::vector<std::string> values(const char* name) const = 0;
  // From 0, which it is unless set, to the largest int.
  virtual int count(const char* name) = 0;
  virtual void fail(std::string_view message) = 0;

  template <typename Value, size_t Count>
  std::optional<Value> choice(const char* name, const std::array<FlagChoice<Value>, Count>& choices) {
    std::vector<std::string_view> ids(Count);
    std::ranges::transform(choices, ids.begin(), &FlagChoice<Value>::id);
    const auto index = indexAmong(name, ids);
    return index ? std::optional(choices[*index].value) : std::nullopt;
  }

  // For values that have an idOf().
  template <typename Value, size_t Count>
  std::optional<Value> choice(const char* name, const std::array<Value, Count>& values) {
    std::array<FlagChoice<Value>, Count> choices;
    std::ranges::transform(values, choices.begin(), [](Value one) { return FlagChoice<Value>{idOf(one), one}; });
    return choice(name, choices);
  }

 private:
  virtual std::optional<size_t> indexAmong(const char* name, const std::vector<std::string_view>& ids) = 0;
};

// Flags that were stored, or that the window was given.
class StoredFlags final : public FlagReader {
 public:
  explicit StoredFlags(FlagValues values) : values_(std::move(values)) {}

  bool isSet(const char* name) const override { return values_.contains(name); }
  std::string value(const char* name) const override;
  std::vector<std::string> values(const char* name) const override;
  int count(const char* name) override;
  void fail(std::string_view message) override { faults.emplace_back(message); }

  std::vector<std::string> faults;

 private:
  std::optional<size_t> indexAmong(const char* name, const std::vector<std::string_view>& ids) override;

  FlagValues values_;
};

// Exact, in the largest unit that keeps it so.
QString flagValueOf(Ticks time, const Clock& clock);
QString flagValueOf(TimeRange range, const Clock& clock);

}  // namespace opscope
