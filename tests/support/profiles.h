#pragma once

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "model/analysis/ops/op_statistics.h"
#include "model/digest/compare/comparison.h"
#include "model/session/load.h"

// The helpers throw where a test could not go on, which fails it.
namespace opscope::test {

// Writes below a folder that lasts as long as the test program, and returns the path.
std::string writeFile(const std::string& name, std::string_view content);
std::string readFile(const std::string& path);
std::string samplePath(const std::string& name);
std::string dataPath(const std::string& name);
std::string casePath(const std::string& name);

LoadResult loadAll(const std::string& path);
std::shared_ptr<const Profile> loadOne(const std::string& path);
// Under a name that says nothing of the format.
std::shared_ptr<const Profile> loadBytes(std::string_view content);

// A complete Chrome event, with times in microseconds. `more` is further fields.
std::string slice(std::string_view name, double start, double length, std::string_view category = "cpu_op", int tid = 1,
                  std::string_view more = {});
std::string kernel(std::string_view name, double start, double length, int stream = 7, std::string_view more = {});
// A kernel, and the call that launches it.
std::string launched(std::string_view name, double callStart, double start, double length, int correlation,
                     int tid = 1);
std::string traceOf(const std::vector<std::string>& events);
std::shared_ptr<const Profile> loadEvents(const std::vector<std::string>& events);

// Two steps of a matrix product and an addition, each launching a kernel; 1,000 µs in all.
std::string smallGpuTrace();

template <typename Item, typename NameOf = decltype(&Item::name)>
const Item& named(const std::vector<Item>& items, std::string_view name, NameOf nameOf = &Item::name) {
  const auto item = std::ranges::find(items, name, nameOf);
  if (item == items.end()) throw std::runtime_error("nothing is named " + std::string(name));
  return *item;
}

OpRow rowNamed(const Profile& profile, std::string_view name, const Scope& scope = {}, GroupBy by = GroupBy::Name);
// The earliest with that name on the first row that has one.
SliceId sliceNamed(const Profile& profile, std::string_view name);
const Series& seriesNamed(const Profile& profile, std::string_view name);
// What the op's row shows for that measure.
double measureOf(const Profile& profile, std::string_view op, std::string_view measure, const Scope& scope = {});
bool warnsOf(const Profile& profile, std::string_view part);
Query queryOf(std::string_view text);

// Of runs that are one profile each.
Comparison compared(std::span<const std::shared_ptr<const Digest>> baselines, const Digest& next,
                    std::optional<GroupBy> by = {});

}  // namespace opscope::test
