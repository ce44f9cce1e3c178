#include "model/session/workspace/inputs.h"

#include <fmt/format.h>
#include <isa-l/crc64.h>

#include "model/base/errors.h"
#include "model/digest/ranks/run.h"
#include "model/import/databases/databases.h"

namespace opscope {
namespace {

namespace fs = std::filesystem;
using Role = WorkspaceInput::Role;

class Fingerprint {
 public:
  void add(const fs::path& path, uint64_t mostBytes) {
    const auto file = File::open(path);
    if (!file.ok() || !(*file)->seekable()) return;
    const uint64_t size = (*file)->size();
    bytes_ += size;
    const uint64_t blocks = std::max<uint64_t>(mostBytes / block_.size(), 2);
    const uint64_t stride = size <= blocks * block_.size() ? block_.size() : (size - block_.size()) / (blocks - 1);
    for (uint64_t offset = 0; offset < size; offset += stride)
      crc_ = crc64_ecma_refl(crc_, reinterpret_cast<unsigned char*>(block_.data()),
                             (*file)->readAt(offset, block_).value_or(0));
  }

  std::string text() const { return fmt::format("{}-{:016x}", bytes_, crc_); }

 private:
  std::vector<char> block_ = std::vector<char>(size_t{64} << 10);
  uint64_t bytes_ = 0;
  uint64_t crc_ = 0;  // Not CRC-32, which is the same for all files that end in their own, as digests do.
};

std::string_view nounOf(Role role) {
  if (role == Role::Capture) return "graph capture";
  return role == Role::Baseline ? "baseline" : "profile";
}

}  // namespace

std::string fingerprintOf(const std::string& path) {
  constexpr uint64_t kMostBytes = uint64_t{64} << 20;
  std::error_code ignored;
  Progress unwatched;
  // Only a folder's profiles count, since figures and the workspace itself may be saved there.
  const std::vector<std::string> files = fs::is_directory(path, ignored) ? findProfiles(path, {}, unwatched).paths
                                                                         : std::vector<std::string>{storedPathOf(path)};
  Fingerprint fingerprint;
  for (const std::string& file : files) fingerprint.add(file, kMostBytes / files.size());
  return fingerprint.text();
}

bool isMissing(const WorkspaceInput& input) {
  std::error_code ignored;
  return !fs::is_directory(input.path, ignored) && !fs::is_regular_file(storedPathOf(input.path), ignored);
}

std::vector<InputTrouble> troublesOf(const Workspace& workspace) {
  std::vector<InputTrouble> troubles;
  for (size_t index = 0; index < workspace.inputs.size(); ++index) {
    const WorkspaceInput& input = workspace.inputs[index];
    if (isMissing(input)) {
      troubles.push_back({index, true, fmt::format("The {} {} is missing.", nounOf(input.role), input.path)});
    } else if (!input.fingerprint.empty() && fingerprintOf(input.path) != input.fingerprint) {
      troubles.push_back(
          {index, false,
           fmt::format("The {} {} has changed since the workspace was saved, so its view and notes may not fit.",
                       nounOf(input.role), input.path)});
    }
  }
  std::ranges::stable_partition(troubles, &InputTrouble::missing);
  return troubles;
}

void locate(Workspace& workspace, size_t input, const std::string& path) {
  const fs::path before = fs::path(workspace.inputs[input].path).parent_path();
  const fs::path now = fs::absolute(path).lexically_normal();
  workspace.inputs[input].path = now;
  for (WorkspaceInput& other : workspace.inputs) {
    const fs::path old = other.path;
    for (const fs::path& below : {old.lexically_relative(before), old.filename()}) {
      const WorkspaceInput beside{.path = (now.parent_path() / below).lexically_normal()};
      if (isMissing(other) && !isMissing(beside) && beside.path != now) other.path = beside.path;
    }
  }
}

Listing listInputs(Workspace workspace, Progress& progress) {
  std::erase_if(workspace.inputs, [](const WorkspaceInput& input) { return input.role == Role::Baseline; });
  Listing all;
  for (const InputTrouble& trouble : troublesOf(workspace)) {
    if (trouble.missing)
      return {.status = errorWithAdvice("cannot be opened. " + trouble.text.substr(0, trouble.text.size() - 1),
                                        "Put it back, or say where it is now: in the window, or with `opscope "
                                        "workspace FILE --locate PATH -o FILE`.")};
    all.damage += (all.damage.empty() ? "" : " ") + trouble.text;
  }
  for (const WorkspaceInput& input : workspace.inputs) {
    if (!input.isShown()) continue;
    const Listing own = listPath(input.path, progress);
    all.files.insert(all.files.end(), own.files.begin(), own.files.end());
    all.isFolder = own.isFolder || all.files.size() != 1;
    all.status.Update(own.status);
    if (all.damage.empty()) all.damage = own.damage;
    if (own.archive) all.archive = own.archive;
  }
  return all;
}

bool mayHoldEnvironment(const Profile& profile) {
  return profile.format == nsysImporter().id || profile.format == rocpdImporter().id;
}

Origin originOf(const Workspace& workspace) {
  return {.path = workspace.inputs[0].path,
          .index = workspace.index,
          .added = workspace.pathsOf(Role::Added),
          .baselines = workspace.pathsOf(Role::Baseline),
          .derive = workspace.appliedTo({}),
          .rankNumbers = workspace.openRanks};
}

Workspace workspaceOf(const Origin& origin, const Document& document) {
  Workspace workspace{.inputs = {{Role::Profile, origin.pasted ? "-" : origin.path}},
                      .index = origin.index,
                      .sumsExecutions = !document.run && !origin.added.empty(),
                      .steps = origin.derive.steps,
                      .rules = origin.derive.classes,
                      .peaks = document.profile().givenPeaks,
                      .notes = document.notes};
  for (const std::string& path : origin.added) workspace.inputs.push_back({Role::Added, path});
  for (const std::string& path : origin.baselines) workspace.inputs.push_back({Role::Baseline, path});
  for (const std::string& path : origin.derive.captures) workspace.inputs.push_back({Role::Capture, path});
  for (const size_t index : document.isJoined() ? document.openRanks : std::vector<size_t>())
    workspace.openRanks.push_back(document.run->ranks[index].number);
  return workspace;
}

}  // namespace opscope
