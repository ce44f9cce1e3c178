#pragma once

#include <absl/status/status.h>

#include <deque>
#include <filesystem>
#include <span>
#include <string_view>

#include "model/base/limits.h"
#include "model/io/input.h"
#include "model/profile/profile_builder.h"

namespace opscope {

enum class Confidence : uint8_t {
  No,
  Maybe,  // Worth a try for a file that the user named, but not for one found in a folder.
  Certain,
};

// Where an importer puts what it reads.
class ImportTarget {
 public:
  explicit ImportTarget(bool inspectable) : inspectable_(inspectable) {}

  // Whether to keep what only a window asks for: flows, and where each slice's arguments lie.
  bool inspectable() const { return inspectable_; }

  ProfileBuilder& builder() { return builders_.empty() ? startProfile() : builders_.back(); }
  // For files that hold several profiles.
  ProfileBuilder& startProfile() {
    requireAtMost(builders_.size() + 1, limits::kProfilesInFile, "profiles");
    return builders_.emplace_back();
  }
  std::deque<ProfileBuilder>& builders() { return builders_; }

  // Which of the files of one run is being read, of how many, and its name.
  struct Part {
    size_t index = 0;
    size_t count = 1;
    std::string fileName;
  };
  Part part;
  // Set by an importer that finds the file to be of this other format, which the first bytes could not tell.
  const char* trueFormat = nullptr;

 private:
  bool inspectable_;
  std::deque<ProfileBuilder> builders_;
};

struct Importer {
  const char* id;     // The value of --format, and of `format` in JSON.
  const char* title;  // For people.
  Confidence (*sniff)(std::string_view prefix);
  // Fails only if nothing usable was read; lesser damage goes to ProfileBuilder::warn.
  absl::Status (*read)(Input& input, ImportTarget& target);
  bool inLogs = false;  // It is printed to a console, so it may start anywhere in a text.
  // Optional: whether the files of this format in `folder` are parts of one profile, and how such a part's name ends.
  bool (*isRunFolder)(const std::filesystem::path& folder) = nullptr;
  const char* partSuffix = nullptr;
  // Optional: whether `other`, in the same folder, is a poorer copy of `file`.
  bool (*supersedes)(const std::filesystem::path& file, const std::filesystem::path& other) = nullptr;
};

// Every producer's format that opscope reads.
std::span<const Importer> importers();

}  // namespace opscope
