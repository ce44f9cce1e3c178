#include "model/session/workspace/workspace_file.h"

#include <fmt/format.h>

#include <set>

#include "model/base/errors.h"
#include "model/io/tar_writer.h"
#include "model/session/captures.h"
#include "model/session/formats.h"
#include "model/session/listing.h"
#include "model/session/load.h"
#include "model/session/nsight_report.h"
#include "model/session/workspace/inputs.h"
#include "model/text/names.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

namespace fs = std::filesystem;

bool startsPacked(std::string_view prefix) { return prefix.starts_with(kPackedWorkspaceName) && startsArchive(prefix); }

fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
  return real.has_filename() ? real : real.parent_path();
}

// A link keeps its own name, which may tell its rank.
fs::path placeOf(const std::string& input) {
  std::error_code ignored;
  const fs::path path =
      input.ends_with(".nsys-rep") && fs::exists(exportOf(input), ignored) ? exportOf(input) : fs::path(input);
  return fs::is_directory(path, ignored) || !path.has_filename()
             ? resolved(path)
             : resolved(fs::absolute(path).parent_path()) / path.filename();
}

// Folders are left out, unless they say which rank or run it is.
fs::path tellingEndOf(const fs::path& path) {
  const fs::path parent = path.parent_path();
  if (std::ranges::any_of(formats(),
                          [&](const Importer& one) { return one.isRunFolder != nullptr && one.isRunFolder(path); }))
    return parent.parent_path().filename() / parent.filename() / path.filename();
  return rankInPath(path) != rankInPath(path.filename()) ? parent.filename() / path.filename() : path.filename();
}

absl::Status addFile(TarWriter& tar, const ListedFile& file, const std::string& name) {
  if (file.content) return tar.add(name, *file.content);
  const auto opened = File::open(file.path);
  return opened.ok() ? tar.add(name, **opened) : opened.status();
}

class Packer {
 public:
  // What is packed already keeps its name, so that a workspace can be saved over itself while it is open.
  explicit Packer(Workspace workspace) : workspace_(std::move(workspace)) {
    std::set<fs::path> taken;
    for (WorkspaceInput& input : workspace_.inputs) {
      const fs::path stored = storedPathOf(input.path);
      sources_.emplace_back(input.path);
      const fs::path inside = isWorkspace(stored) ? sources_.back().lexically_relative(stored) : fs::path();
      input = {input.role, !inside.empty() && taken.insert(*inside.begin()).second ? inside.string() : ""};
    }
    size_t number = 0;
    for (size_t index = 0; index < sources_.size(); ++index) {
      while (workspace_.inputs[index].path.empty()) {
        if (const fs::path folder = fmt::format("input-{}", ++number); !taken.contains(folder))
          workspace_.inputs[index].path = validUtf8((folder / tellingEndOf(sources_[index])).string());
      }
    }
  }

  absl::Status write(const TarWriter::Sink& sink) {
    TarWriter tar(sink);
    const auto text = File::holding(textOf(workspace_));
    absl::Status status = text.ok() ? tar.add(std::string(kPackedWorkspaceName), **text) : text.status();
    for (size_t index = 0; index < sources_.size() && status.ok(); ++index) {
      const fs::path name = workspace_.inputs[index].path;
      status = add(tar, sources_[index], name);
      const fs::path captures = sources_[index].parent_path() / kCaptureFolder;
      if (status.ok() && workspace_.inputs[index].isShown() && !wasFolder_ &&
          findProfiles(captures, {}, progress_).isFolder)
        status = add(tar, captures, name.parent_path() / kCaptureFolder);
    }
    return status.ok() ? tar.finish() : status;
  }

 private:
  // Of a folder, only the profiles.
  absl::Status add(TarWriter& tar, const fs::path& source, const fs::path& name) {
    const Listing listing = listPath(source, progress_);
    wasFolder_ = listing.isFolder;
    held_ = listing.archive;
    const std::vector<std::string> found = findProfiles(source, {}, progress_).paths;
    const std::set<std::string> profiles(found.begin(), found.end());
    absl::Status status = listing.status;
    for (const ListedFile& file : listing.files) {
      const fs::path below = file.path.lexically_relative(source);
      if (!status.ok() || (listing.isFolder && !profiles.contains(file.path) &&
                           std::ranges::count(below, fs::path(kCaptureFolder)) == 0))
        continue;
      status = addFile(tar, file, validUtf8((listing.isFolder ? name / below : name).string()));
    }
    return status.ok() ? status : absl::UnavailableError(source.string() + ": " + std::string(status.message()));
  }

  Workspace workspace_;
  std::vector<fs::path> sources_;
  Progress progress_;
  bool wasFolder_ = false;
  std::shared_ptr<const Archive> held_;
};

}  // namespace

bool startsWorkspace(std::string_view prefix) {
  if (prefix.starts_with(kByteOrderMark)) prefix.remove_prefix(kByteOrderMark.size());
  const std::string_view text = trimmed(prefix);
  return startsPacked(prefix) ||
         (text.starts_with('{') && trimmed(text.substr(1)).starts_with(fmt::format("\"{}\"", kWorkspaceKey)));
}

bool isWorkspace(const std::string& path) {
  std::error_code ignored;
  if (path == "-" || !fs::is_regular_file(path, ignored)) return false;
  // An editor may have put its keys in another order.
  if (path.ends_with(".opscope")) return true;
  Progress unwatched;
  const auto input = Input::open(path, unwatched);
  return input.ok() && startsWorkspace((*input)->prefix());
}

absl::StatusOr<Workspace> readWorkspace(const std::string& path) {
  constexpr size_t kMostBytes = size_t{16} << 20;
  Progress unwatched;
  const auto input = Input::open(path, unwatched);
  if (!input.ok()) return input.status();
  const bool packed = startsArchive((*input)->prefix());
  const std::optional<std::string> text = packed ? firstMemberOf(**input, kMostBytes) : (*input)->readAll(kMostBytes);
  if (!text || text->size() >= kMostBytes)
    return errorWithAdvice("has over 16 MiB of text, and so is no workspace",
                           "If it is a profile, give it another suffix.");
  absl::StatusOr<Workspace> workspace = parseWorkspace(*text);
  if (!workspace.ok()) return workspace;
  workspace->packed = packed;
  const fs::path base = packed ? resolved(path) : resolved(path).parent_path();
  for (WorkspaceInput& one : workspace->inputs) {
    one.path = (base / one.path).lexically_normal();
    if (isWorkspace(one.path))
      return errorWithAdvice("is a workspace that names a workspace as its input", "Name the profile itself.");
    if (packed && !one.path.starts_with((base / "").native()))
      return errorWithAdvice("is a packed workspace that names a file outside itself",
                             "Ask for it to be packed again.");
  }
  return workspace;
}

absl::Status writeWorkspace(Workspace workspace, const std::string& path,
                            const std::function<bool(std::string_view)>& write) {
  for (WorkspaceInput& input : workspace.inputs) {
    if (isPipe(input.path))
      return absl::FailedPreconditionError("a pipe cannot be read again; save the profile as a file first");
    if (isMissing(input)) return absl::NotFoundError(input.path + " is no longer there");
    input.path = placeOf(input.path);
  }
  if (workspace.packed) return Packer(std::move(workspace)).write(write);
  for (WorkspaceInput& input : workspace.inputs) {
    input.fingerprint = fingerprintOf(input.path);
    input.path = fs::path(input.path).lexically_relative(resolved(path).parent_path());
    if (validUtf8(input.path) != input.path)
      return absl::InvalidArgumentError("the name of an input is not UTF-8; rename it, or pack it");
  }
  return write(textOf(workspace)) ? absl::OkStatus() : absl::UnavailableError("it could not be written");
}

}  // namespace opscope
