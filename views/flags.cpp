#include "views/flags.h"

#include <fmt/ranges.h>

#include "model/text/numbers.h"
#include "model/text/strings.h"
#include "views/canvas/text.h"

namespace opscope {

std::string StoredFlags::value(const char* name) const { return values(name).empty() ? "" : values(name).back(); }

std::vector<std::string> StoredFlags::values(const char* name) const {
  return isSet(name) ? values_.find(name)->second : std::vector<std::string>();
}

int StoredFlags::count(const char* name) {
  const auto number = parseNumber<size_t>(value(name));
  if (isSet(name) && !number) fail(fmt::format("--{} takes a whole number, not \"{}\"", name, value(name)));
  return static_cast<int>(std::min<size_t>(number.value_or(0), INT32_MAX));
}

std::optional<size_t> StoredFlags::indexAmong(const char* name, const std::vector<std::string_view>& ids) {
  const auto found = std::ranges::find(ids, value(name));
  if (!isSet(name)) return std::nullopt;
  if (found != ids.end()) return found - ids.begin();
  fail(fmt::format("--{} takes one of {}, not \"{}\"", name, fmt::join(ids, ", "), value(name)));
  return std::nullopt;
}

QString flagValueOf(Ticks time, const Clock& clock) {
  for (const auto& [symbol, ns] : {std::pair("s", 1'000'000'000), {"ms", 1'000'000}, {"us", 1000}}) {
    const Ticks unit = clock.ticksPerNs * ns;
    if (time % unit == 0) return QString::number(time / unit) + symbol;
  }
  return qt(formatPlain(clock.toNs(time))) + "ns";
}

QString flagValueOf(TimeRange range, const Clock& clock) {
  return flagValueOf(range.begin, clock) + ':' + flagValueOf(range.end, clock);
}

}  // namespace opscope
