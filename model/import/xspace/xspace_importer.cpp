#include "model/import/xspace/xspace_importer.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/base/errors.h"
#include "model/base/parallel.h"
#include "model/import/xspace/host_assembler.h"
#include "model/text/numbers.h"
#include "model/text/strings.h"

namespace opscope::xspace {
namespace {

namespace fs = std::filesystem;

bool isPlaneName(std::string_view name) {
  return name.starts_with("/host:") || name.starts_with("/device:") || name == "Task Environment";
}

bool startsAsText(std::string_view prefix) { return prefix.starts_with("\r\n") || prefix.starts_with(kByteOrderMark); }

// There is no magic number, but a file starts with a plane, and a plane with its id and name.
Confidence sniff(std::string_view prefix) {
  WireReader reader(prefix);
  WireField field;
  const bool hasField = reader.nextHeader(field) && field.type == WireType::Bytes && field.number <= 4;
  if (!hasField && !startsAsText(prefix)) return Confidence::No;
  if (field.isBytes(xplane::XSpace::kPlanesFieldNumber)) {
    for (int fields = 0; fields < 2 && reader.next(field); ++fields) {
      if (field.isBytes(xplane::XPlane::kNameFieldNumber) && isPlaneName(field.bytes)) return Confidence::Certain;
    }
  }
  const bool binary = std::ranges::any_of(prefix, [](char c) { return c >= 0 && c <= '\b'; });
  return binary && (contains(prefix, "/host:") || contains(prefix, "/device:")) ? Confidence::Maybe : Confidence::No;
}

// A tool that takes the file for text changes its line ends, or each byte that is not UTF-8. The first tag is a line
// feed, and the length after it is seldom UTF-8.
bool isMangled(std::string_view prefix) {
  if (startsAsText(prefix)) return true;
  const std::string_view sample = prefix.substr(0, prefix.size() - std::min<size_t>(prefix.size(), 3));
  const bool reencoded = prefix.size() > 1 && utf8Length(prefix.substr(1)) > 1;
  return (reencoded || contains(prefix, kReplacementCharacter)) && validUtf8(prefix).starts_with(sample);
}

std::vector<PlaneLines> readLines(const File& file, const Space& space, const ImportTarget& target,
                                  Progress& progress) {
  struct Job {
    Extent extent;
    size_t plane;
    size_t line;
  };
  std::vector<PlaneLines> planes;
  std::vector<StatRoles> roles;
  std::vector<Job> jobs;
  for (const auto& plane : space.planes) {
    if (plane->lines.empty()) continue;
    for (size_t line = 0; line < plane->lines.size(); ++line) jobs.push_back({plane->lines[line], planes.size(), line});
    planes.push_back({plane, std::vector<Line>(plane->lines.size())});
    roles.emplace_back(*plane, target.inspectable());
  }
  std::ranges::sort(jobs, std::greater(), [](const Job& job) { return job.extent.size(); });
  progress.beginStage("Reading", file.size());
  parallelFor(jobs.size(), [&](size_t index) {
    const Job& job = jobs[index];
    PlaneLines& plane = planes[job.plane];
    if (progress.cancelled) return;
    plane.lines[job.line] = readLine(file, job.extent, *plane.plane, roles[job.plane], target.part.index, progress);
  });
  return planes;
}

void warnOfLosses(const Space& space, const Tally& unusableTimes, uint64_t size, ImportTarget& target) {
  const auto warn = [&](const std::string& text) {
    target.builder().warn(target.part.count > 1 ? fmt::format("{}: {}", target.part.fileName, text) : text);
  };
  if (space.cutShort) {
    warn(fmt::format("The file is cut short at byte {}. Later planes are lost, and so may be the last plane's names.",
                     formatCount(static_cast<int64_t>(size))));
  } else if (space.damage.count > 0) {
    warn(space.damage.warning("Lost events or names to damaged data", "place"));
  }
  if (unusableTimes.count > 0) {
    warn(unusableTimes.warning("Left out events whose time is negative in length or out of range", "event"));
  }
  for (const std::string& complaint : space.complaints) warn("The profiler reported: " + complaint);
}

absl::Status read(Input& input, ImportTarget& target) {
  if (isMangled(input.prefix())) {
    return errorWithAdvice("is an XSpace that was treated as text, which changed its bytes for good",
                           "Copy the original again in binary mode; in Git, mark *.pb as binary in .gitattributes.");
  }
  const auto file = input.keepWhole();
  if (!file.ok()) return file.status();
  Space space = readSpace(**file);
  std::vector<PlaneLines> planes = readLines(**file, space, target, input.progress());
  if (input.progress().cancelled) return absl::CancelledError("cancelled");

  Tally unusableTimes;
  bool hasEvents = false;
  for (const PlaneLines& plane : planes) {
    for (const Line& line : plane.lines) {
      space.damage.merge(line.damage);
      unusableTimes.merge(line.unusableTimes);
      hasEvents = hasEvents || line.hasEvents();
    }
  }
  if (!hasEvents && (space.cutShort || space.damage.count > 0)) {
    const auto at = static_cast<int64_t>(std::min(space.damage.firstOffset, (*file)->size()));
    return errorWithAdvice(fmt::format("is damaged or cut short at byte {}, before its first event", formatCount(at)),
                           "Copy the file again, or capture it again and let the profiler stop cleanly.");
  }
  if (!hasEvents) {
    return errorWithAdvice(space.complaints.empty() ? "is an XSpace without events"
                                                    : "has no events; the profiler reported: " + space.complaints[0],
                           "Wait for the results (block_until_ready) before the profiler stops.");
  }
  warnOfLosses(space, unusableTimes, (*file)->size(), target);
  assembleHost(space, std::move(planes), *file, target);
  return absl::OkStatus();
}

// Producers write <logdir>/plugins/profile/<run>/<host>.xplane.pb.
bool isRunFolder(const fs::path& folder) {
  std::error_code ignored;
  const fs::path above = fs::weakly_canonical(folder, ignored).parent_path();
  return above.filename() == "profile" && above.parent_path().filename() == "plugins";
}

// JAX also writes the events as Chrome JSON, without the HLO and cut to a million.
bool supersedes(const fs::path& file, const fs::path& other) {
  const std::string name = file.filename();
  const std::string otherName = other.filename();
  return otherName.starts_with(name.substr(0, name.find(".xplane")) + ".trace.json") ||
         (isRunFolder(file.parent_path()) && contains(otherName, "trace.json"));
}

}  // namespace

Importer importer() { return {"xspace", "XLA XSpace", sniff, read, false, isRunFolder, ".xplane.pb", supersedes}; }

}  // namespace opscope::xspace
