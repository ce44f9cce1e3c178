#include "model/analysis/query/arguments.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "model/base/cancellation.h"
#include "model/base/parallel.h"
#include "model/producers/launch_sizes.h"
#include "model/text/quoting.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

// Slices of one file, in the order in which they lie in it.
struct Located {
  std::vector<SliceId> slices;
  std::vector<uint64_t> locators;
};

template <typename Wanted>
std::map<const ArgumentSource*, Located> locate(const Profile& profile, Wanted wanted) {
  const Column<uint64_t>& locators = profile.slices.locator;
  std::map<const ArgumentSource*, Located> bySource;
  for (const Track& track : profile.tracks) {
    if (track.arguments == nullptr || locators.empty()) continue;
    std::vector<SliceId>& slices = bySource[track.arguments.get()].slices;
    for (SliceId slice = track.slices.begin; slice < track.slices.end; ++slice) {
      if (locators[slice] != kNoLocator && wanted(slice)) slices.push_back(slice);
    }
  }
  for (auto& [source, own] : bySource) {
    // Rows are mostly in order already, which a merge sort is quick on.
    std::ranges::stable_sort(own.slices, {}, [&](SliceId slice) { return locators[slice]; });
    own.locators.resize(own.slices.size());
    std::ranges::transform(own.slices, own.locators.begin(), [&](SliceId slice) { return locators[slice]; });
  }
  return bySource;
}

// `read` is given a source, some of its locators, and a function that takes an index into those and a value.
template <typename Wanted, typename Read>
ArgumentColumn readColumn(const Profile& profile, Wanted wanted, Read read) {
  constexpr size_t kSlicesInAPart = 8192;
  ArgumentColumn column{ValueColumn(profile.slices.size())};
  std::mutex mutex;
  for (const auto& entry : locate(profile, wanted)) {
    const Located& own = entry.second;
    parallelFor((own.slices.size() + kSlicesInAPart - 1) / kSlicesInAPart, [&](size_t part) {
      stopIfCancelled();
      const size_t first = part * kSlicesInAPart;
      const auto locators = std::span(own.locators).subspan(first, std::min(kSlicesInAPart, own.slices.size() - first));
      ValueColumn values(locators.size());
      const absl::Status status =
          read(*entry.first, locators, [&](size_t index, const Value& value) { values.set(index, value); });
      const std::scoped_lock lock(mutex);
      column.fault.Update(status);
      for (size_t index = 0; index < values.size(); ++index) {
        if (isNull(values[index])) continue;
        column.values.set(own.slices[first + index], values[index]);
        column.anyValue = true;
      }
    });
  }
  return column;
}

ArgumentColumn readKey(const Profile& profile, std::string_view key) {
  return readColumn(
      profile, [](SliceId /*slice*/) { return true; },
      [&](const ArgumentSource& source, std::span<const uint64_t> locators, const auto& found) {
        return source.readKey(locators, key, [&](size_t index, std::string_view text) { found(index, typed(text)); });
      });
}

ArgumentColumn readLaunchSizes(const Profile& profile, std::optional<int64_t> LaunchSize::* figure) {
  return readColumn(
      profile, [&](SliceId slice) { return profile.opOf(slice).section == Section::DeviceOps; },
      [&](const ArgumentSource& source, std::span<const uint64_t> locators, const auto& found) {
        for (size_t index = 0; index < locators.size(); ++index) {
          const absl::StatusOr<std::vector<Property>> arguments = source.read(locators[index]);
          if (!arguments.ok()) return arguments.status();
          if (const auto size = launchSizeOf(*arguments).*figure) found(index, *size);
        }
        return absl::OkStatus();
      });
}

}  // namespace

bool isArgumentName(std::string_view name) {
  return (name.starts_with(kArgumentPrefix) && name != kArgumentPrefix) || std::ranges::count(kLaunchSizes, name) > 0;
}

std::string spellingInSearch(std::string_view name) {
  if (!name.starts_with(kArgumentPrefix) || name.find_first_of(" \t=<>~") == std::string_view::npos)
    return std::string(name);
  return fmt::format("{}\"{}\"", kArgumentPrefix, name.substr(kArgumentPrefix.size()));
}

std::shared_ptr<const ArgumentColumn> argumentColumn(const Profile& profile, const std::string& name) {
  return profile.argumentColumns->of(name, [&] {
    if (name.starts_with(kArgumentPrefix))
      return readKey(profile, std::string_view(name).substr(kArgumentPrefix.size()));
    return readLaunchSizes(profile, name == kLaunchSizes[0] ? &LaunchSize::blocks : &LaunchSize::threads);
  });
}

std::vector<std::string> argumentNamesOf(const Profile& profile) {
  constexpr size_t kMostOps = 20'000;
  std::vector<bool> seen(profile.ops.size());
  size_t ops = 0;
  const auto isFirst = [&](SliceId slice) {
    if (seen[profile.slices.op[slice]]) return false;
    seen[profile.slices.op[slice]] = true;
    return ++ops <= kMostOps;
  };
  std::set<std::string> names;
  for (const auto& [source, own] : locate(profile, isFirst)) {
    for (const uint64_t locator : own.locators) {
      stopIfCancelled();
      const std::vector<Property> arguments = source->read(locator).value_or(std::vector<Property>());
      for (const Property& argument : arguments) names.insert(std::string(kArgumentPrefix) + argument.name);
      if (launchSizeOf(arguments).blocks) names.insert({std::string(kLaunchSizes[0]), std::string(kLaunchSizes[1])});
    }
  }
  return {names.begin(), names.end()};
}

std::vector<std::string> searchKeysOf(const Profile& profile, std::span<const std::string> argumentNames) {
  std::set<std::string> keys = {"dur<", "dur>", "track:", "side:host", "side:device"};
  for (const OpClass opClass : kOpClasses) keys.insert(fmt::format("class:{}", idOf(opClass)));
  for (const Trait trait : kTraits) keys.insert(fmt::format("is:{}", idOf(trait)));
  for (const Op& op : profile.ops) {
    if (!op.category.empty())
      keys.insert(contains(op.category, " ") ? "cat:\"" + op.category + '"' : "cat:" + op.category);
  }
  for (const std::string& name : argumentNames) keys.insert(spellingInSearch(name));
  return {keys.begin(), keys.end()};
}

std::string suggestionFor(const Profile& profile, std::string_view name) {
  const auto bare = [](std::string_view one) {
    return lowered(one.substr(one.starts_with(kArgumentPrefix) ? kArgumentPrefix.size() : 0));
  };
  // These two are lists, and so are compared by their products.
  if (name == "grid" || name == "block") return fmt::format("Did you mean {}?", kLaunchSizes[name == "grid" ? 0 : 1]);
  std::vector<std::string> names = {"dur", std::string(kLaunchSizes[0]), std::string(kLaunchSizes[1])};
  std::ranges::move(argumentNamesOf(profile), std::back_inserter(names));
  std::erase(names, name);
  const std::string wanted = bare(name);
  const auto distanceTo = [&](const std::string& one) {
    return contains(bare(one), wanted) ? std::min<size_t>(editDistance(bare(one), wanted), 2)
                                       : editDistance(bare(one), wanted);
  };
  return fmt::format("Did you mean {}?", printable(spellingInSearch(std::ranges::min(names, {}, distanceTo))));
}

absl::Status requireArgument(const Profile& profile, const std::string& name) {
  const std::shared_ptr<const ArgumentColumn> column = argumentColumn(profile, name);
  if (!column->fault.ok() || column->anyValue) return column->fault;
  if (!name.starts_with(kArgumentPrefix))
    return absl::InvalidArgumentError("this profile records no kernel's grid or block");
  return absl::InvalidArgumentError(
      fmt::format("no slice has {}. {}", printable(spellingInSearch(name)), suggestionFor(profile, name)));
}

}  // namespace opscope
