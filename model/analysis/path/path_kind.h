#pragma once

#include <array>
#include <cstdint>

#include "model/base/enum_names.h"

namespace opscope {

// What the run waits for in one stretch of its critical path.
enum class PathKind : uint8_t { Compute, Comm, Copy, Gap, Host, Runtime, Untraced, Input, Launch, Sync, Unexplained };

inline constexpr std::array kPathKinds = {PathKind::Compute, PathKind::Comm,    PathKind::Copy,       PathKind::Gap,
                                          PathKind::Host,    PathKind::Runtime, PathKind::Untraced,   PathKind::Input,
                                          PathKind::Launch,  PathKind::Sync,    PathKind::Unexplained};

EnumNames<PathKind> namesOf(PathKind any);

constexpr bool isHostWork(PathKind kind) { return kind >= PathKind::Host && kind <= PathKind::Input; }

// Work can be made faster. Latencies, and what nothing explains, stay as they are.
constexpr bool isWork(PathKind kind) { return kind <= PathKind::Copy || isHostWork(kind); }

// Nanoseconds for each kind.
struct KindTimes {
  std::array<double, kPathKinds.size()> ns{};

  double& operator[](PathKind kind) { return ns[static_cast<size_t>(kind)]; }
  double operator[](PathKind kind) const { return ns[static_cast<size_t>(kind)]; }
  double sumOf(PathKind first, PathKind last) const;
  double deviceNs() const { return sumOf(PathKind::Compute, PathKind::Gap); }
  double hostNs() const { return sumOf(PathKind::Host, PathKind::Input); }
  double wholeNs() const { return sumOf(kPathKinds.front(), kPathKinds.back()); }
};

}  // namespace opscope
