#include "model/producers/launch_sizes.h"

#include <algorithm>
#include <array>
#include <functional>

#include "model/text/strings.h"

namespace opscope {
namespace {

struct Spelling {
  std::string_view grid;
  std::string_view block;
  bool gridCountsThreads = false;
};

// Each may be one argument, or three with an axis appended.
constexpr auto kSpellings = std::to_array<Spelling>(
    {{"grid", "block"}, {"workgroups", "workgroup size"}, {"grid_size", "workgroup_size", true}});

std::vector<int64_t> numbersIn(std::string_view text) {
  std::string digits(text);
  std::ranges::replace_if(digits, std::not_fn(isDigit), ' ');
  std::vector<int64_t> numbers;
  for (const std::string_view number : split(digits, ' ')) numbers.push_back(parseNumber<int64_t>(number).value_or(0));
  return numbers;
}

std::vector<int64_t> extentOf(std::span<const Property> arguments, std::string_view name) {
  std::vector<int64_t> extent;
  for (const auto& [key, value] : arguments) {
    if (key == "kernel_details") {
      for (const std::string_view word : split(value, ' ')) {
        if (word.starts_with(std::string(name) + ':')) return numbersIn(word);
      }
    }
    if (key == name) return numbersIn(value);
    const std::string axis = key.starts_with(name) ? lowered(afterLast(key.substr(name.size()), "_")) : "";
    if (key.size() <= name.size() + 2 && (axis == "x" || axis == "y" || axis == "z"))
      extent.push_back(parseNumber<int64_t>(value).value_or(0));
  }
  return extent;
}

// Nothing if an axis is missing its size.
std::optional<int64_t> productOf(const std::vector<int64_t>& extent) {
  int64_t product = extent.empty() ? 0 : 1;
  for (const int64_t size : extent) product = size > 0 && product <= INT64_MAX / size ? product * size : 0;
  return product > 0 ? std::optional(product) : std::nullopt;
}

}  // namespace

LaunchSize launchSizeOf(std::span<const Property> arguments) {
  for (const Spelling& spelling : kSpellings) {
    std::vector<int64_t> grid = extentOf(arguments, spelling.grid);
    const std::vector<int64_t> block = extentOf(arguments, spelling.block);
    if (grid.empty() && block.empty()) continue;
    if (spelling.gridCountsThreads) {
      if (grid.size() != block.size() || !productOf(block)) return {{}, productOf(block)};
      for (size_t axis = 0; axis < grid.size(); ++axis)
        grid[axis] = (grid[axis] / block[axis]) + (grid[axis] % block[axis] == 0 ? 0 : 1);
    }
    return {productOf(grid), productOf(block)};
  }
  return {};
}

}  // namespace opscope
