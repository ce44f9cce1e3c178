#include "model/session/listing.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "model/base/errors.h"
#include "model/session/recognition.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

namespace fs = std::filesystem;

// The archives that are unpacked and still in use, by path.
class OpenArchives {
 public:
  std::shared_ptr<const Archive> find(const fs::path& path) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(archives_, [](const auto& entry) { return entry.second.expired(); });
    return archives_.contains(path) ? archives_[path].lock() : nullptr;
  }
  void add(const fs::path& path, const std::shared_ptr<const Archive>& archive) {
    const std::scoped_lock lock(mutex_);
    archives_[path] = archive;
  }

 private:
  std::mutex mutex_;
  std::map<fs::path, std::weak_ptr<const Archive>> archives_;
};

void sortByName(std::vector<ListedFile>& files) {
  std::ranges::stable_sort(files, [](const ListedFile& one, const ListedFile& other) {
    return naturallyLess(one.path.native(), other.path.native());
  });
}

Listing listFolder(const fs::path& folder, const Progress& progress) {
  Listing listing{.isFolder = true};
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
  for (; !error && entry != fs::end(entry) && !progress.cancelled; entry.increment(error)) {
    std::error_code ignored;
    if (entry->is_regular_file(ignored)) listing.files.push_back({entry->path()});
  }
  if (error) listing.status = errorWithAdvice("cannot be searched: " + error.message(), "Open its files one by one.");
  sortByName(listing.files);
  return listing;
}

// Those at or below `path`.
Listing listMembers(const std::shared_ptr<const Archive>& archive, const fs::path& stored, const fs::path& path) {
  Listing listing{.damage = archive->damage, .archive = archive};
  const std::string base = stored.native() + '/';
  const std::string name = path.native().substr(std::min(base.size(), path.native().size()));
  const std::string folder = name.empty() || name.ends_with('/') ? name : name + '/';
  const std::vector<Archive::Member>& members = archive->members;  // They are sorted.
  auto member = std::ranges::lower_bound(members, name, {}, &Archive::Member::name);
  // An archive of one file stands for that file.
  if (member != members.end() && (member->name == name || (path == stored && members.size() == 1))) {
    listing.files = {{path, member->content}};
    return listing;
  }
  member = std::ranges::lower_bound(members, folder, {}, &Archive::Member::name);
  for (; member != members.end() && member->name.starts_with(folder); ++member)
    listing.files.push_back({base + member->name, member->content});
  listing.isFolder = true;
  sortByName(listing.files);
  return listing;
}

// A log is read once for each format in it, so it is copied.
Listing listPipe(const fs::path& path, std::shared_ptr<Input> input) {
  if (!mayBeLog(input->prefix())) return {.files = {{.path = path, .pipe = std::move(input)}}};
  const auto copy = input->keepWhole();
  if (!copy.ok()) return {.status = copy.status()};
  return {.files = {{path, *copy}}, .damage = input->fault().ok() ? "" : input->lossWarning()};
}

Listing listOpened(const fs::path& stored, const fs::path& path, std::shared_ptr<const File> content,
                   Progress& progress) {
  auto input = Input::open(content, progress);
  if (!input.ok()) return {.status = input.status()};
  if (!startsArchive((*input)->prefix())) {
    if (path != stored) return {.files = {{path}}};  // Opening it will say what is wrong.
    if (content->seekable()) return {.files = {{path, std::move(content)}}};
    return listPipe(path, *std::move(input));
  }
  progress.format = "an archive";
  auto archive = unpackArchive(**input, mayHoldProfile);
  if (!archive.ok()) return {.status = archive.status()};
  return listMembers(std::make_shared<const Archive>(*std::move(archive)), stored, path);
}

}  // namespace

absl::StatusOr<std::shared_ptr<Input>> ListedFile::open(Progress& progress) const {
  if (pipe) return pipe;
  return content ? Input::open(content, progress) : Input::open(path, progress);
}

Listing listPath(const std::string& path, Progress& progress) {
  static OpenArchives unpacked;
  std::error_code ignored;
  if (path != "-" && fs::is_directory(path, ignored)) return listFolder(path, progress);
  const fs::path stored = storedPathOf(path);
  if (const auto archive = unpacked.find(stored)) return listMembers(archive, stored, path);
  auto file = File::open(stored);
  if (!file.ok()) return {.status = file.status()};
  Listing listing = listOpened(stored, path, *std::move(file), progress);
  if (listing.archive) unpacked.add(stored, listing.archive);
  return listing;
}

Listing listContent(const std::string& name, std::shared_ptr<const File> content, Progress& progress) {
  return listOpened(name, name, std::move(content), progress);
}

bool isPipe(const std::string& path) {
  std::error_code ignored;
  return path == "-" || fs::is_other(path, ignored);
}

bool isSameFile(const fs::path& one, const fs::path& other) {
  const auto insideOf = [](const fs::path& path) { return path.lexically_relative(storedPathOf(path)); };
  std::error_code ignored;
  return fs::equivalent(storedPathOf(one), storedPathOf(other), ignored) && insideOf(one) == insideOf(other);
}

fs::path storedPathOf(const fs::path& path) {
  std::error_code ignored;
  fs::path existing = path;
  while (existing.has_relative_path() && !fs::exists(existing, ignored)) existing = existing.parent_path();
  return fs::is_regular_file(existing, ignored) ? existing : path;
}

}  // namespace opscope
