#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Numbers as people read them: three significant digits, and a no-break space before the unit.
namespace opscope {

struct TimeUnit {
  std::string_view symbol;
  double nanoseconds;
};

// The largest unit in which `ns` is at least 1.
TimeUnit timeUnitFor(double ns);

std::string formatSignificant(double value);         // 1.41, 412, 12,500
std::string formatCount(int64_t count);              // 12,480
std::string formatDuration(double ns);               // 412 µs
std::string formatExactDuration(double ns);          // 412,345.5 ns
std::string formatInUnit(double ns, TimeUnit unit);  // For a column whose header holds the unit: 1.410, 412 ns
std::string formatBytes(double bytes);               // 1.50 GiB
std::string formatPercent(double fraction);          // 44.1%, <0.1%
std::string formatWithPrefix(double value, std::string_view unit);  // 812 GB/s

// A time with as many decimals as tell apart two times that are `stepNs` apart: 1.204 s.
std::string formatTimeAtStep(double ns, double stepNs);

// Up to three decimals and never an exponent, for JSON and CSV.
std::string formatPlain(double value);

// "1 call", "12,480 calls".
std::string countOf(int64_t count, std::string_view noun);

// Nanoseconds from "1.5ms", "20us" or "2s". Only zero may go without a unit.
std::optional<double> parseDuration(std::string_view text);

}  // namespace opscope
