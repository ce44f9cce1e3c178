#include "model/session/foreign.h"

#include <algorithm>
#include <array>

#include "model/base/errors.h"
#include "model/session/nsight_report.h"
#include "model/session/workspace/workspace_file.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

using namespace std::string_view_literals;

std::string_view startOfText(std::string_view prefix) {
  if (prefix.starts_with(kByteOrderMark)) prefix.remove_prefix(kByteOrderMark.size());
  return trimmed(prefix);
}

bool isWebPage(std::string_view prefix) {
  const std::string start = lowered(startOfText(prefix).substr(0, 1024));
  const auto has = [&](std::string_view tag) { return contains(start, tag); };
  return start.starts_with('<') &&
         std::ranges::any_of(std::array{"<!doctype html", "<html", "<head", "<body", "<error>"}, has);
}

bool isRocprofTable(std::string_view prefix) {
  const std::string_view header = prefix.substr(0, std::min<size_t>(prefix.find('\n'), 1024));
  return contains(header, "Start_Timestamp") && contains(header, "Correlation_Id");
}

// Its protocol, and then a frame, a container, a class or a long number.
bool isPickle(std::string_view prefix) {
  return prefix.size() > 2 && prefix[0] == '\x80' && prefix[1] >= 2 && prefix[1] <= 5 &&
         contains("\x95}](c\x8A", prefix.substr(2, 1));
}

bool isPackedOtherwise(std::string_view prefix) {
  return std::ranges::any_of(std::array{"\3757zXZ"sv, "BZh"sv, "7z\xBC\xAF"sv, "Rar!"sv, "\x04\x22\x4D\x18"sv},
                             [&](std::string_view magic) { return prefix.starts_with(magic); });
}

struct Foreign {
  bool (*matches)(std::string_view prefix);
  std::string_view cause;
  std::string_view advice;
};

constexpr std::string_view kCaptureInstead =
    "For opscope, capture with Nsight Systems, torch.profiler or jax.profiler.";
constexpr std::string_view kCaptureRocpd =
    "Capture with `rocprofv3 --runtime-trace -- COMMAND`, in its default format.";

constexpr auto kForeign = std::to_array<Foreign>({
    {[](std::string_view prefix) { return prefix.starts_with("version https://git-lfs."); },
     "is a Git LFS pointer, not the file that it stands for",
     "Run `git lfs pull` in the repository, then open it again."},
    {isWebPage, "is an HTML page or a server's error, not a profile",
     "The download probably met a login or an error. Download the raw file again."},
    {isNsightReport, "is an Nsight Systems report, whose layout is not public",
     "Save it as a file, run `nsys export --type sqlite --include-json true FILE`, and open the result."},
    {[](std::string_view prefix) { return prefix.starts_with("NVR\0"sv); },
     "is an Nsight Compute report, which only ncu-ui opens", kCaptureInstead},
    {[](std::string_view prefix) { return contains(prefix.substr(0, 64), "\"rocprofiler-sdk-tool\""); },
     "is the JSON of rocprofv3, which is not a Chrome trace", kCaptureRocpd},
    {isRocprofTable, "is a CSV table of rocprofv3", kCaptureRocpd},
    {[](std::string_view prefix) { return contains(prefix.substr(0, 64), "brain.Event:"); },
     "is a TensorBoard event file, which holds scalars and graphs but no profile",
     "Open the log folder: its profiles are plugins/profile/*/*.xplane.pb or *.pt.trace.json."},
    {startsWorkspace, "is a workspace, which can be opened only as a file of its own",
     "Save or unpack it beside its profiles, and open that file."},
    {isPickle, "is a Python pickle, but no memory snapshot",
     "opscope runs nothing in a pickle, and reads only what torch.cuda.memory._dump_snapshot writes."},
    {isPackedOtherwise, "is packed with xz, bzip2, lz4, 7-Zip or RAR",
     "Unpack it first. opscope unpacks gzip, zstd, zip and tar."},
});

}  // namespace

absl::Status refuseForeign(std::string_view prefix) {
  const auto found = std::ranges::find_if(kForeign, [&](const Foreign& one) { return one.matches(prefix); });
  return found == kForeign.end() ? absl::OkStatus() : errorWithAdvice(found->cause, found->advice);
}

}  // namespace opscope
