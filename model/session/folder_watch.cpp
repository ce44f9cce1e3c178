#include "model/session/folder_watch.h"

#include "model/session/listing.h"
#include "model/session/load_run.h"

namespace opscope {

FolderWatch::Stamps FolderWatch::stamps() const {
  Progress unwatched;
  Stamps all;
  for (const ListedFile& file : listPath(folder_, unwatched).files) {
    std::error_code ignored;
    all[file.path] = {std::filesystem::file_size(file.path, ignored),
                      std::filesystem::last_write_time(file.path, ignored)};
  }
  return all;
}

std::vector<Origin> FolderWatch::look() {
  const Stamps before = std::exchange(last_, stamps());
  if (!told_) told_ = last_;
  const auto holds = [](const Stamps& some, const Stamps::value_type& file) {
    return some.contains(file.first) && some.at(file.first) == file.second;
  };
  if (std::ranges::all_of(last_, [&](const auto& file) { return holds(*told_, file) || !holds(before, file); }))
    return {};
  Progress unwatched;
  FoundFiles fresh = findProfiles(folder_, {}, unwatched);
  std::erase_if(fresh.paths,
                [&](const std::string& path) { return !last_.contains(path) || holds(*told_, *last_.find(path)); });
  // A log that is always growing holds nothing up, but a rank that is still being written does.
  if (std::ranges::any_of(fresh.paths, [&](const std::string& path) { return !holds(before, *last_.find(path)); }))
    return {};
  for (const auto& file : last_) {
    if (holds(before, file)) (*told_)[file.first] = file.second;
  }
  if (fresh.paths.size() > 1 && holdsRanks({fresh.paths}, unwatched))
    return {{.path = fresh.paths[0], .added = {fresh.paths.begin() + 1, fresh.paths.end()}}};
  std::vector<Origin> origins;
  origins.reserve(fresh.paths.size());
  for (const std::string& path : fresh.paths) origins.push_back({path});
  return origins;
}

}  // namespace opscope
