#pragma once

#include <filesystem>

#include "model/io/archive.h"

// The files that a path stands for. An archive is a folder: "run.zip/logs/rank-0.json" names a file inside one.
namespace opscope {

struct ListedFile {
  std::filesystem::path path;
  std::shared_ptr<const File> content;  // Null if it is opened by its path.
  std::shared_ptr<Input> pipe;          // For what can be read only once.

  absl::StatusOr<std::shared_ptr<Input>> open(Progress& progress) const;
};

struct Listing {
  std::vector<ListedFile> files;  // In natural order.
  bool isFolder = false;          // Its files were not named one by one, so they need not be profiles.
  absl::Status status;            // Why files are missing.
  std::string damage;             // A warning for all its profiles.
  // While someone holds this, paths into the archive do not unpack it again.
  std::shared_ptr<const Archive> archive;
};

Listing listPath(const std::string& path, Progress& progress);
// For content that no path leads to.
Listing listContent(const std::string& name, std::shared_ptr<const File> content, Progress& progress);

// Whether looking at `path` would use up its content.
bool isPipe(const std::string& path);

bool isSameFile(const std::filesystem::path& one, const std::filesystem::path& other);

// The archive on disk, for a path into one; else the path itself.
std::filesystem::path storedPathOf(const std::filesystem::path& path);

}  // namespace opscope
