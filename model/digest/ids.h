#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "model/digest/digest.h"

// The names under which digests and converted traces store the model's enums. They are part of those formats: add to
// them, and change none.
namespace opscope::digest {

inline constexpr std::string_view kMagic = "opscope digest";
inline constexpr uint32_t kVersion = 1;

template <typename... Names>
constexpr auto namesOf(Names... names) {
  return std::array<std::string_view, sizeof...(Names)>{names...};
}

// Each in the order of its enum.
template <typename Enum>
inline constexpr auto kIds = nullptr;
template <>
inline constexpr auto kIds<OpClass> =
    namesOf("matmul", "conv", "attention", "elementwise", "reduction", "copy", "comm", "other");
template <>
inline constexpr auto kIds<Side> = namesOf("host", "device");
template <>
inline constexpr auto kIds<Section> =
    namesOf("device", "host", "framework", "device-spans", "host-spans", "unlisted", "untimed");
template <>
inline constexpr auto kIds<OpKind> =
    namesOf("operator", "kernel", "runtime", "annotation", "frame", "wait", "step", "instant", "span");
template <>
inline constexpr auto kIds<Activity> = namesOf("none", "compute", "comm", "copy", "control");
template <>
inline constexpr auto kIds<Pass> = namesOf("", "forward", "backward", "optimizer", "input");
template <>
inline constexpr auto kIds<Trait> =
    namesOf("fusion", "remat", "off-duty", "feed", "collective", "outer", "input", "guessed", "input-wait", "sync");
template <>
inline constexpr auto kIds<CollectiveKind> = namesOf("other", "all-reduce", "all-gather", "reduce-scatter",
                                                     "all-to-all", "broadcast", "reduce", "send-recv", "barrier");
template <>
inline constexpr auto kIds<Clock::Kind> = namesOf("time", "samples", "dumps");
template <>
inline constexpr auto kIds<Unit> =
    namesOf("none", "bytes", "count", "hz", "bytes_per_second", "millipercent", "millidegrees_celsius", "microwatts",
            "microjoules", "bitfield", "enum", "ns", "cycles", "per_second");
template <>
inline constexpr auto kIds<Semantic> = namesOf("none", "instant", "average", "cumulative", "delta", "state");
template <>
inline constexpr auto kIds<PlotHint> =
    namesOf("none", "number", "memory", "percentage", "frequency", "temperature", "power", "energy", "bandwidth");
template <>
inline constexpr auto kIds<Series::Role> =
    namesOf("", "memory-in-use", "capacity", "compute-clock", "throttle-flags", "utilisation");
template <>
inline constexpr auto kIds<Measure::Kind> = namesOf("counter", "footprint", "preparation", "work", "overhead");
template <>
inline constexpr auto kIds<Distribution::Role> = namesOf("", "compile", "execute", "transfer");
template <>
inline constexpr auto kIds<Counter::Role> = namesOf("", "steps", "compiles", "fallback", "read-back");
template <>
inline constexpr auto kIds<Evidence::Place> = namesOf("timeline", "ops", "blocks", "metrics", "ranks");

template <typename Enum>
std::string storedId(Enum value) {
  return std::string(kIds<Enum>.at(static_cast<size_t>(value)));
}

// Nothing for a name that a later release added.
template <typename Enum>
std::optional<Enum> fromStoredId(std::string_view id) {
  const auto found = std::ranges::find(kIds<Enum>, id);
  return found == kIds<Enum>.end() ? std::nullopt : std::optional(static_cast<Enum>(found - kIds<Enum>.begin()));
}

}  // namespace opscope::digest
