#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "model/session/opening.h"

namespace opscope {

// Finds the profiles that appear below a folder. It looks rather than listens, since a cluster's file system tells
// nobody what another machine wrote.
class FolderWatch {
 public:
  explicit FolderWatch(std::string folder) : folder_(std::move(folder)) {}

  // Those that are new or rewritten, once nothing of them has changed between two calls. The first call finds none.
  // Ranks that arrive together are one.
  std::vector<Origin> look();

 private:
  using Stamps = std::map<std::string, std::pair<uintmax_t, std::filesystem::file_time_type>>;

  Stamps stamps() const;

  std::string folder_;
  std::optional<Stamps> told_;
  Stamps last_;
};

}  // namespace opscope
