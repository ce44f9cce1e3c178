#include "model/import/load.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <new>

#include "model/base/errors.h"
#include "model/import/recognition.h"
#include "model/text/names.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

namespace fs = std::filesystem;

// The files of one profile. Without an importer, the content of the only file decides.
struct Source {
  std::vector<fs::path> files;
  const Importer* importer = nullptr;
  std::optional<std::string_view> content;  // Stands in for the only file's.
};

std::string knownFormats() {
  std::string titles;
  for (const Importer& importer : importers())
    titles += fmt::format("{}{}", titles.empty() ? "" : ", ", importer.title);
  return fmt::format("opscope reads these formats, plain or compressed with gzip or zstd: {}.", titles);
}

// The profiles of one file are numbered, and keep their labels only if there are several.
void numberWithinFiles(std::vector<Profile>& profiles) {
  absl::flat_hash_map<std::string, size_t> counts;
  for (Profile& profile : profiles) profile.indexInFile = counts[profile.file]++;
  for (Profile& profile : profiles) {
    if (profile.label.empty()) profile.label = profile.format;
    if (counts[profile.file] == 1) profile.label.clear();
  }
}

absl::Status unrecognised(const Input& input, std::string_view start) {
  if (!input.fault().ok()) {
    return errorWithAdvice(fmt::format("{}, before any profile data", std::string(input.fault().message())),
                           "Copy or download the file again.");
  }
  if (start.empty()) {
    return errorWithAdvice("is empty", "The profiler may not have finished writing it; stop the profiler, then retry.");
  }
  return errorWithAdvice(fmt::format("is not a profile: at byte 0 it reads \"{}\"", truncated(printable(start), 24)),
                         knownFormats());
}

class Loader {
 public:
  Loader(const LoadOptions& options, Progress& progress) : options_(options), progress_(progress) {}

  LoadResult run(const std::string& path, std::optional<std::string_view> content = {}) && {
    const auto named = std::ranges::find(importers(), options_.format, &Importer::id);
    if (named != importers().end()) forced_ = &*named;
    std::error_code ignored;
    if (!options_.format.empty() && forced_ == nullptr) {
      fail(path, errorWithAdvice(fmt::format("there is no format \"{}\"", options_.format), knownFormats()));
    } else if (!content && path != "-" && fs::is_directory(path, ignored)) {
      for (const Source& source : search(path)) read(source);
      if (profiles_.empty() && result_.failures.empty()) {
        fail(path, errorWithAdvice("no profile was found in this folder or below it", knownFormats()));
      }
    } else {
      const bool rereadable = content || (path != "-" && fs::is_regular_file(path, ignored));
      readNamed({{path}, forced_, content}, rereadable);
    }
    numberWithinFiles(profiles_);
    for (Profile& profile : profiles_) result_.profiles.push_back(std::make_shared<const Profile>(std::move(profile)));
    return progress_.cancelled ? LoadResult() : std::move(result_);
  }

  FoundFiles find(const std::string& folder) && {
    FoundFiles found;
    const std::vector<Source> sources = search(folder);
    for (const Source& source : sources) {
      if (options_.format.empty() || options_.format == source.importer->id)
        found.paths.insert(found.paths.end(), source.files.begin(), source.files.end());
    }
    found.paths.erase(std::unique(found.paths.begin(), found.paths.end()), found.paths.end());
    found.areHosts = sources.size() == 1 && found.paths.size() > 1;
    found.failures = std::move(result_.failures);
    return found;
  }

 private:
  static absl::StatusOr<std::shared_ptr<File>> open(const fs::path& path, const Source& source) {
    return source.content ? File::holding(*source.content) : File::open(path);
  }

  void readNamed(Source source, bool rereadable) {
    std::vector<const Importer*> found;
    if (rereadable && source.importer == nullptr) {
      if (const auto file = open(source.files[0], source); file.ok()) {
        Input input(*file, progress_);
        found = recogniseAll(input, UINT64_MAX);
      }
    }
    if (found.empty()) return read(source);
    for (const Importer* importer : found) {
      source.importer = importer;
      read(source);
    }
  }

  std::vector<fs::path> filesBelow(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != fs::end(entry) && !progress_.cancelled; entry.increment(error)) {
      std::error_code ignored;
      if (entry->is_regular_file(ignored)) files.push_back(entry->path());
    }
    if (error) fail(folder, errorWithAdvice("cannot be searched: " + error.message(), "Open its files one by one."));
    std::ranges::sort(
        files, [](const fs::path& one, const fs::path& other) { return naturallyLess(one.native(), other.native()); });
    return files;
  }

  std::vector<Source> search(const fs::path& folder) {
    constexpr uint64_t kMostSearchedBytes = uint64_t{16} << 20;  // A folder may be full of data sets.
    std::vector<Source> found;
    for (const fs::path& file : filesBelow(folder)) {
      if (progress_.cancelled) return {};
      const auto input = Input::open(file, progress_);
      if (!input.ok()) {
        fail(file, input.status());
        continue;
      }
      for (const Importer* importer : recogniseAll(**input, kMostSearchedBytes)) {
        if (forced_ == nullptr || importer == forced_) add(found, file, *importer);
      }
    }
    std::vector<Source> kept;
    std::ranges::copy_if(found, std::back_inserter(kept), [&](const Source& one) { return !superseded(one, found); });
    return kept;
  }

  static void add(std::vector<Source>& sources, const fs::path& file, const Importer& importer) {
    const bool inRun = importer.isRunFolder != nullptr && importer.isRunFolder(file.parent_path());
    const auto run = !inRun ? sources.end() : std::ranges::find_if(sources, [&](const Source& source) {
      return source.importer == &importer && source.files[0].parent_path() == file.parent_path();
    });
    if (run == sources.end()) {
      sources.push_back({{file}, &importer});
    } else {
      run->files.push_back(file);
    }
  }

  static bool superseded(const Source& source, const std::vector<Source>& all) {
    const fs::path& copy = source.files[0];
    return std::ranges::any_of(all, [&](const Source& better) {
      if (better.importer == source.importer || better.importer->supersedes == nullptr) return false;
      return std::ranges::any_of(better.files, [&](const fs::path& file) {
        return file.parent_path() == copy.parent_path() && better.importer->supersedes(file, copy);
      });
    });
  }

  void read(Source source) {
    try {
      ImportTarget target(options_.inspectable);
      size_t good = 0;
      for (size_t index = 0; index < source.files.size() && !progress_.cancelled; ++index) {
        const fs::path& file = source.files[index];
        target.part = {index, source.files.size(), file.filename()};
        const absl::Status status = readFile(file, source, target);
        good += status.ok() ? 1 : 0;
        if (!status.ok()) fail(file, status);
      }
      if (good > 0) finish(source, target);
    } catch (const std::bad_alloc&) {
      fail(source.files[0], errorWithAdvice("there is not enough memory to load it",
                                            "Close other programs or profiles, or capture fewer steps."));
    }
  }

  absl::Status readFile(const fs::path& path, Source& source, ImportTarget& target) {
    const auto file = open(path, source);
    if (!file.ok()) return file.status();
    Input input(*file, progress_);
    if (!input.fault().ok() && !absl::IsDataLoss(input.fault())) return input.fault();
    const std::string start(input.prefix().substr(0, 96));
    const Importer*& importer = source.importer;
    if (importer == nullptr) importer = recognise(input.prefix(), Confidence::Maybe);
    if (importer == nullptr) importer = recogniseInLog(input);
    if (importer == nullptr || start.empty()) return unrecognised(input, start);
    progress_.format = importer->title;
    absl::Status status = importer->read(input, target);
    if (input.fault().ok()) return status;
    if (!absl::IsDataLoss(input.fault())) return input.fault();
    if (!status.ok()) return unrecognised(input, start);
    if (!target.finished)
      target.builder().warn(fmt::format("{}; what follows is lost.", std::string(input.fault().message())));
    return status;
  }

  void finish(const Source& source, ImportTarget& target) {
    progress_.beginStage("Nesting slices", 0);
    const fs::path& first = source.files[0];
    const auto keep = [&](Profile profile) {
      profile.file = source.files.size() == 1 ? first : first.parent_path();
      profile.format = source.importer->id;
      profiles_.push_back(options_.reduce != nullptr ? options_.reduce(std::move(profile)) : std::move(profile));
    };
    if (target.finished) keep(*std::move(target.finished));
    for (ProfileBuilder& builder : target.builders()) {
      auto profile = std::move(builder).finish(progress_);
      if (profile.ok()) {
        keep(*std::move(profile));
      } else {
        fail(first, profile.status());
      }
    }
  }

  void fail(const fs::path& file, const absl::Status& status) {
    result_.failures.push_back({file, std::string(status.message()), adviceOf(status)});
  }

  const LoadOptions& options_;
  Progress& progress_;
  const Importer* forced_ = nullptr;
  std::vector<Profile> profiles_;
  LoadResult result_;
};

}  // namespace

LoadResult load(const std::string& path, const LoadOptions& options, Progress& progress) {
  return Loader(options, progress).run(path);
}

bool dropProfilesOf(const std::string& file, const std::string& folder,
                    std::vector<std::shared_ptr<const Profile>>& profiles) {
  std::error_code ignored;
  if (profiles.size() < 2 || !std::filesystem::is_directory(folder, ignored)) return false;
  return std::erase_if(profiles, [&](const auto& one) {
           return one->indexInFile == 0 && std::filesystem::equivalent(one->file, file, ignored);
         }) > 0;
}

FoundFiles findProfiles(const std::string& folder, const LoadOptions& options, Progress& progress) {
  return Loader(options, progress).find(folder);
}

LoadResult loadContent(const std::string& name, std::string_view content, const LoadOptions& options,
                       Progress& progress) {
  return Loader(options, progress).run(name, content);
}

LoadResult load(const std::string& path, const LoadOptions& options) {
  Progress unwatched;
  return load(path, options, unwatched);
}

}  // namespace opscope
