#include "model/session/foreign.h"

#include <algorithm>
#include <array>

#include "model/base/errors.h"
#include "model/io/wire.h"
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

// Like an XSpace it is a list in field 1, but its packets have fields that no plane has.
bool isPerfetto(std::string_view prefix) {
  // Timestamp and sequence id; track event, trace config, synchronisation marker, compressed packets, track
  // descriptor and trace id.
  constexpr std::array kNumbers = {8, 10};
  constexpr std::array kMessages = {11, 33, 36, 50, 60, 89};
  WireReader packets(prefix);
  for (WireField packet; packets.next(packet) && packet.isBytes(1);) {
    WireReader fields(packet.bytes);
    bool marked = false;
    for (WireField field; fields.next(field);) {
      marked = marked || std::ranges::any_of(kNumbers, [&](int number) { return field.isVarint(number); }) ||
               std::ranges::any_of(kMessages, [&](int number) { return field.isBytes(number); });
    }
    if (marked || fields.damaged()) return !fields.damaged();
  }
  return false;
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

constexpr std::string_view kCaptureInstead = "For opscope, capture with torch.profiler or jax.profiler.";

constexpr auto kForeign = std::to_array<Foreign>({
    {[](std::string_view prefix) { return prefix.starts_with("version https://git-lfs."); },
     "is a Git LFS pointer, not the file that it stands for",
     "Run `git lfs pull` in the repository, then open it again."},
    {isWebPage, "is an HTML page or a server's error, not a profile",
     "The download probably met a login or an error. Download the raw file again."},
    {[](std::string_view prefix) { return prefix.starts_with("NVIDIA Tegra Profiler Report"); },
     "is an Nsight Systems report, which only nsys-ui opens", kCaptureInstead},
    {[](std::string_view prefix) { return prefix.starts_with("NVR\0"sv); },
     "is an Nsight Compute report, which only ncu-ui opens", kCaptureInstead},
    {[](std::string_view prefix) { return prefix.starts_with("SQLite format 3"); },
     "is an SQLite database, such as Nsight Systems and rocprof export", kCaptureInstead},
    {[](std::string_view prefix) { return contains(prefix.substr(0, 64), "brain.Event:"); },
     "is a TensorBoard event file, which holds scalars and graphs but no profile",
     "Open the log folder: its profiles are plugins/profile/*/*.xplane.pb or *.pt.trace.json."},
    {isPerfetto, "is a Perfetto protobuf trace",
     "Convert it with Perfetto's `traceconv json IN OUT.json`, and open the result."},
    {[](std::string_view prefix) { return prefix.starts_with("\x80\x04\x95") || prefix.starts_with("\x80\x05\x95"); },
     "is a Python pickle, such as PyTorch's memory snapshot",
     "For memory in opscope, profile with profile_memory=True."},
    {isPackedOtherwise, "is packed with xz, bzip2, lz4, 7-Zip or RAR",
     "Unpack it first. opscope unpacks gzip, zstd, zip and tar."},
});

}  // namespace

absl::Status refuseForeign(std::string_view prefix) {
  const auto found = std::ranges::find_if(kForeign, [&](const Foreign& one) { return one.matches(prefix); });
  return found == kForeign.end() ? absl::OkStatus() : errorWithAdvice(found->cause, found->advice);
}

}  // namespace opscope
