#pragma once

#include <absl/status/status.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace opscope {

// Only nsys reads a .nsys-rep. What opscope reads is its export.
inline bool isNsightReport(std::string_view prefix) { return prefix.starts_with("NVIDIA Tegra Profiler Report"); }

// Where nsys puts it. It may not be there.
std::filesystem::path exportOf(const std::filesystem::path& report);

// The program and its arguments.
std::vector<std::string> exportCommandFor(const std::filesystem::path& report);

// It gives that command.
absl::Status refuseReport(const std::filesystem::path& report);

// Empty unless the export is older than the report, and so may be of an earlier capture.
std::string warningOfOldExport(const std::filesystem::path& report);

}  // namespace opscope
