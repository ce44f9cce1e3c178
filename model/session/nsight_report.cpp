#include "model/session/nsight_report.h"

#include <fmt/format.h>

#include <chrono>

#include "model/base/errors.h"
#include "model/text/quoting.h"

namespace opscope {

namespace fs = std::filesystem;

fs::path exportOf(const fs::path& report) { return fs::path(report).replace_extension(".sqlite"); }

std::vector<std::string> exportCommandFor(const fs::path& report) {
  const fs::path path = report.native().starts_with('-') ? "." / report : report;
  return {"nsys", "export", "--type", "sqlite", "--include-json", "true", "--output", exportOf(path), path};
}

absl::Status refuseReport(const fs::path& report) {
  std::string command;
  for (const std::string& word : exportCommandFor(report)) command += (command.empty() ? "" : " ") + shellWord(word);
  return errorWithAdvice("is an Nsight Systems report, whose layout is not public",
                         fmt::format("Run `{}`, which needs no GPU, and open the report again.", command));
}

std::string warningOfOldExport(const fs::path& report) {
  constexpr std::chrono::minutes kCopying{1};  // Files that are copied together may arrive in any order.
  std::error_code ignored;
  if (fs::last_write_time(exportOf(report), ignored) + kCopying >= fs::last_write_time(report, ignored)) return {};
  return fmt::format(
      "This export is older than {}, so it may be of an earlier capture. If so, delete it and open the report again.",
      report.filename().native());
}

}  // namespace opscope
