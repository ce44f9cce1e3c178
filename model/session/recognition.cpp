#include "model/session/recognition.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/base/errors.h"
#include "model/io/archive.h"
#include "model/session/foreign.h"
#include "model/session/formats.h"
#include "model/text/names.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

// A log may have a few runs of zeros, as after a crash.
bool isText(std::string_view prefix) {
  size_t runs = 0;
  for (size_t at = prefix.find('\0'); at != std::string_view::npos;
       at = prefix.find('\0', prefix.find_first_not_of('\0', at)))
    ++runs;
  return runs * 1000 <= prefix.size();
}

const Importer* recogniseInLog(Input& input) {
  if (!isText(input.prefix())) return nullptr;
  while (input.advancePrefix()) {
    for (const Importer& importer : formats()) {
      if (importer.inLogs && importer.sniff(input.prefix()) != Confidence::No) return &importer;
    }
  }
  return nullptr;
}

}  // namespace

const Importer* recognise(std::string_view prefix, Confidence atLeast) {
  const Importer* best = nullptr;
  Confidence highest = Confidence::No;
  for (const Importer& importer : formats()) {
    const Confidence confidence = importer.sniff(prefix);
    if (confidence <= highest) continue;
    best = &importer;
    highest = confidence;
  }
  return highest >= atLeast ? best : nullptr;
}

bool mayHoldProfile(std::string_view prefix) {
  return isText(prefix) || recognise(prefix, Confidence::Maybe) != nullptr;
}

bool mayBeLog(std::string_view prefix) {
  const Importer* first = recognise(prefix, Confidence::Certain);
  return (first == nullptr || first->inLogs) && isText(prefix);
}

std::vector<const Importer*> recogniseAll(Input& input, uint64_t mostBytes) {
  if (startsArchive(input.prefix())) return {};
  const Importer* first = recognise(input.prefix(), Confidence::Certain);
  std::vector<const Importer*> found;
  if (first != nullptr) found.push_back(first);
  if (!mayBeLog(input.prefix())) return found;
  do {
    for (const Importer& importer : formats()) {
      const bool isNew = importer.inLogs && std::ranges::find(found, &importer) == found.end();
      if (isNew && importer.sniff(input.prefix()) == Confidence::Certain) found.push_back(&importer);
    }
  } while (input.prefixOffset() < mostBytes && input.advancePrefix());
  return found;
}

absl::StatusOr<const Importer*> recogniseFirst(Input& input) {
  if (const Importer* importer = recognise(input.prefix(), Confidence::Certain)) return importer;
  if (absl::Status foreign = refuseForeign(input.prefix()); !foreign.ok()) return foreign;
  if (const Importer* importer = recognise(input.prefix(), Confidence::Maybe)) return importer;
  const bool blank =
      input.prefix().find_first_not_of(std::string_view(" \t\r\n\xEF\xBB\xBF\0", 8)) == std::string_view::npos;
  const std::string start = truncated(printable(input.prefix().substr(0, 96)), 24);
  if (const Importer* importer = recogniseInLog(input)) return importer;
  if (blank && input.prefixOffset() == 0) {
    return errorWithAdvice(start.empty() ? "is empty" : "is empty but for blanks or zeros",
                           "The profiler may not have finished writing it; stop the profiler, then retry.");
  }
  return errorWithAdvice(fmt::format("is not a profile: at byte 0 it reads \"{}\"", start), knownFormats());
}

std::string knownFormats() {
  std::vector<std::string_view> titles;
  for (const Importer& importer : formats()) titles.emplace_back(importer.title);
  return fmt::format("opscope reads these formats, plain or packed with gzip, zstd, zip or tar: {}.",
                     fmt::join(titles, ", "));
}

}  // namespace opscope
