#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "model/derive/options.h"
#include "model/digest/capture.h"
#include "model/io/progress.h"

namespace opscope {

struct Archive;

struct LoadOptions {
  std::string format;        // An importer's id, or empty to go by the content.
  bool inspectable = false;  // Keep flows, and the way to each slice's arguments.
  // Boils each profile down as soon as it is read, so that a folder's are never all in memory.
  bool asDigests = false;
  bool withOwners = false;  // Those digests can be compared by owner.
  // A file into which ranks were merged gives a profile for each, or for each of `onlyRanks` if that names any.
  bool byRank = false;
  std::vector<int64_t> onlyRanks;
  std::function<void(Digest&)> onDigest;  // Optional: sees each of those, and may drop more of it.
  // Optional: takes each profile of a folder as soon as its file is read, so that the result need not hold them all.
  std::function<void(const Capture&)> takeEach;
  DeriveOptions derive;
};

struct LoadFailure {
  std::string file;
  std::string cause;  // With the position, where there is one.
  std::string advice;
  std::vector<std::string> remedy;  // A command after which it would open, if there is one.
};

struct LoadResult {
  std::vector<Capture> profiles;
  std::vector<LoadFailure> failures;
};

// Loads a file, every profile below a folder, in an archive or of a workspace, or standard input ("-"). A cancelled
// load gives an empty result; any other gives at least one profile or failure.
LoadResult load(const std::string& path, const LoadOptions& options, Progress& progress);
LoadResult load(const std::string& path, const LoadOptions& options = {});

// With the rules, steps, captures and peaks of `path`, if that is a workspace. load() does this by itself.
DeriveOptions optionsFor(const std::string& path, DeriveOptions options);

// Of the profiles found in a folder, drops those of `file`: the new run is no repeat of its own baseline. True if any
// went.
bool dropProfilesOf(const std::string& file, const std::string& folder, std::vector<Capture>& profiles);

// Its format's name, for people.
std::string formatTitleOf(const Profile& profile);

struct FoundFiles {
  std::vector<std::string> paths;
  bool areHosts = false;  // They are the parts of one capture, which load() would join.
  std::vector<LoadFailure> failures;
  bool isFolder = false;
  std::shared_ptr<const Archive> archive;  // While it is held, loading one of `paths` does not unpack it again.
  std::string warning;                     // Of a workspace whose files have changed.
};

// The files below a folder or in an archive that load() would read. Any other path stands for itself.
FoundFiles findProfiles(const std::string& path, const LoadOptions& options, Progress& progress);

// The same for what is in no file, such as the clipboard's text. `name` stands in for the path.
LoadResult loadContent(const std::string& name, std::string_view content, const LoadOptions& options,
                       Progress& progress);

}  // namespace opscope
