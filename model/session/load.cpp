#include "model/session/load.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <new>
#include <variant>

#include "model/analysis/ops/roof.h"
#include "model/base/errors.h"
#include "model/derive/derive.h"
#include "model/digest/file.h"
#include "model/digest/ranks/run.h"
#include "model/session/captures.h"
#include "model/session/foreign.h"
#include "model/session/formats.h"
#include "model/session/listing.h"
#include "model/session/nsight_report.h"
#include "model/session/recognition.h"
#include "model/session/rules_file.h"
#include "model/session/workspace/inputs.h"
#include "model/session/workspace/workspace_file.h"

namespace opscope {
namespace {

namespace fs = std::filesystem;

// The files of one profile. Without an importer, the content of the only file decides.
struct Source {
  std::vector<ListedFile> files;
  const Importer* importer = nullptr;

  const fs::path& path() const { return files[0].path; }
};

struct Loaded {
  std::variant<Profile, Digest> content;
  std::shared_ptr<const Run> job;
};

Profile& profileIn(Loaded& loaded) {
  Digest* digest = std::get_if<Digest>(&loaded.content);
  return digest != nullptr ? digest->totals : std::get<Profile>(loaded.content);
}

// The profiles of one file are numbered, and keep their labels only if there are several.
std::vector<Capture> numberedWithinFiles(std::vector<Loaded> all) {
  absl::flat_hash_map<std::string, size_t> counts;
  for (Loaded& loaded : all) profileIn(loaded).indexInFile = counts[profileIn(loaded).file]++;
  std::vector<Capture> captures;
  for (Loaded& loaded : all) {
    Profile& profile = profileIn(loaded);
    if (profile.label.empty()) profile.label = profile.format;
    if (counts[profile.file] == 1) profile.label.clear();
    if (Digest* digest = std::get_if<Digest>(&loaded.content)) {
      captures.emplace_back(std::make_shared<const Digest>(std::move(*digest)));
    } else {
      captures.emplace_back(std::make_shared<const Profile>(std::move(profile)), std::move(loaded.job));
    }
  }
  return captures;
}

void addToRun(std::vector<Source>& sources, const ListedFile& file, const Importer& importer) {
  const bool inRun = importer.isRunFolder != nullptr && importer.isRunFolder(file.path.parent_path());
  const auto run = !inRun ? sources.end() : std::ranges::find_if(sources, [&](const Source& source) {
    return source.importer == &importer && source.path().parent_path() == file.path.parent_path();
  });
  if (run == sources.end()) {
    sources.push_back({{file}, &importer});
  } else {
    run->files.push_back(file);
  }
}

// By its place and name, so that a part which is empty or damaged is missed and not passed over.
std::vector<const Importer*> expectedIn(const fs::path& file) {
  for (const Importer& importer : formats()) {
    if (importer.isRunFolder != nullptr && file.native().ends_with(importer.partSuffix) &&
        importer.isRunFolder(file.parent_path()))
      return {&importer};
  }
  return {};
}

bool superseded(const Source& copy, const std::vector<Source>& all) {
  return std::ranges::any_of(all, [&](const Source& better) {
    if (better.importer == copy.importer || better.importer->supersedes == nullptr) return false;
    return std::ranges::any_of(better.files, [&](const ListedFile& file) {
      return file.path.parent_path() == copy.path().parent_path() &&
             better.importer->supersedes(file.path, copy.path());
    });
  });
}

absl::Status nothingFoundIn(const Listing& listing) {
  if (!listing.archive)
    return errorWithAdvice("no profile was found in this folder or below it",
                           "An archive is searched only when you name it. " + knownFormats());
  return errorWithAdvice("no profile was found in this archive",
                         listing.damage.empty() ? knownFormats() : listing.damage);
}

LoadFailure failureOf(const fs::path& file, const absl::Status& status) {
  return {file, std::string(status.message()), adviceOf(status)};
}

Listing listWorkspace(const absl::StatusOr<Workspace>& workspace, Progress& progress) {
  return workspace.ok() ? listInputs(*workspace, progress) : Listing{.status = workspace.status()};
}

class Loader {
 public:
  Loader(const LoadOptions& options, Progress& progress)
      : options_(options), progress_(progress), forced_(formatOf(options.format)) {}

  LoadResult run(const std::string& path, absl::FunctionRef<Listing()> list) && {
    if (!options_.format.empty() && forced_ == nullptr) {
      fail(path, errorWithAdvice(fmt::format("there is no format \"{}\"", options_.format), knownFormats()));
    } else {
      guarded(path, [&] { readListed(path, list()); });
    }
    result_.profiles = numberedWithinFiles(std::move(loaded_));
    return progress_.cancelled ? LoadResult() : std::move(result_);
  }

  FoundFiles find(const std::string& path) && {
    FoundFiles found;
    guarded(path, [&] {
      const bool ofWorkspace = isWorkspace(path);
      const Listing listing = ofWorkspace ? listWorkspace(readWorkspace(path), progress_)
                                          : (isPipe(path) ? Listing() : listPath(path, progress_));
      found = {.isFolder = listing.isFolder,
               .archive = listing.archive,
               .warning = ofWorkspace && listing.isFolder ? listing.damage : ""};
      if (!listing.isFolder) return found.paths.push_back(path);
      if (!listing.status.ok()) fail(path, listing.status);
      const std::vector<Source> sources = search(path, listing);
      for (const Source& source : sources) {
        for (const ListedFile& file : source.files) found.paths.push_back(file.path);
      }
      found.paths.erase(std::unique(found.paths.begin(), found.paths.end()), found.paths.end());
      found.areHosts = sources.size() == 1 && found.paths.size() > 1;
    });
    found.failures = std::move(result_.failures);
    return found;
  }

 private:
  void guarded(const fs::path& file, absl::FunctionRef<void()> work) {
    try {
      work();
    } catch (const LimitExceeded& limit) {
      fail(file,
           errorWithAdvice(limit.what(), "It is probably damaged. If it is a real profile, capture less of the run."));
    } catch (const std::bad_alloc&) {
      fail(file, errorWithAdvice("there is not enough memory to load it",
                                 "Close other programs or profiles, or capture fewer steps."));
    }
  }

  void readListed(const std::string& path, const Listing& listing) {
    if (!listing.status.ok()) fail(path, listing.status);
    warningOfAll_ = listing.damage;
    if (listing.isFolder) {
      const std::vector<Source> sources = search(path, listing);
      for (auto source = sources.begin(); source != sources.end(); ++source) {
        read(*source);
        if (!options_.takeEach || (source + 1 != sources.end() && source[1].path() == source->path())) continue;
        for (const Capture& profile : numberedWithinFiles(std::exchange(loaded_, {}))) options_.takeEach(profile);
      }
    } else if (listing.status.ok()) {
      readNamed(listing.files[0]);
    }
  }

  void readExportOf(const fs::path& report) {
    std::error_code ignored;
    if (!fs::exists(exportOf(report), ignored)) {
      fail(report, refuseReport(report));
      result_.failures.back().remedy = exportCommandFor(report);
      return;
    }
    warningOfAll_ = warningOfOldExport(report);
    read({{{exportOf(report)}}});
  }

  // A log may hold reports of several formats.
  void readNamed(const ListedFile& file) {
    std::vector<const Importer*> found;
    std::error_code ignored;
    if (!file.pipe && forced_ == nullptr) {
      const auto input = file.open(progress_);
      if (!input.ok()) return fail(file.path, input.status());
      if (isNsightReport((*input)->prefix()) && fs::is_regular_file(file.path, ignored)) return readExportOf(file.path);
      found = recogniseAll(**input, UINT64_MAX);
      if ((*input)->failed()) return fail(file.path, (*input)->fault());
    }
    if (found.empty()) found = {forced_};
    for (const Importer* importer : found) read({{file}, importer});
  }

  std::vector<Source> search(const std::string& folder, const Listing& listing) {
    constexpr uint64_t kMostSearchedBytes = uint64_t{16} << 20;  // A folder may be full of data sets.
    std::vector<Source> found;
    std::optional<LoadFailure> foreign;
    // Captures are part of the run beside them, unless there is none.
    const auto isCapture = [&](const ListedFile& file) {
      const fs::path below = file.path.lexically_relative(folder);
      return std::ranges::count(below.parent_path(), fs::path(kCaptureFolder)) > 0;
    };
    std::vector<ListedFile> files = listing.files;
    std::ranges::stable_partition(files, std::not_fn(isCapture));
    bool hasRun = false;
    for (const ListedFile& file : files) {
      if (progress_.cancelled) return {};
      if (hasRun && isCapture(file)) break;
      const auto input = file.open(progress_);
      if (!input.ok()) {
        fail(file.path, input.status());
        continue;
      }
      if (const absl::Status kind = refuseForeign((*input)->prefix()); !kind.ok() && !foreign)
        foreign = failureOf(file.path, isNsightReport((*input)->prefix()) ? refuseReport(file.path) : kind);
      if (startsWorkspace((*input)->prefix())) continue;  // Its notes may quote a log.
      const std::vector<const Importer*> inside = recogniseAll(**input, kMostSearchedBytes);
      for (const Importer* importer : inside.empty() ? expectedIn(file.path) : inside) {
        if (forced_ == nullptr || importer == forced_) addToRun(found, file, *importer);
      }
      hasRun = hasRun || (!found.empty() && !isCapture(file));
    }
    if (found.empty() && result_.failures.empty()) {
      fail(folder, nothingFoundIn(listing));
      if (foreign) result_.failures.push_back(*foreign);
    }
    std::vector<Source> kept;
    std::ranges::copy_if(found, std::back_inserter(kept), [&](const Source& one) { return !superseded(one, found); });
    return kept;
  }

  void read(Source source) {
    guarded(source.path(), [&] {
      ImportTarget target(options_.inspectable);
      storedDigest_.reset();
      size_t good = 0;
      for (size_t index = 0; index < source.files.size() && !progress_.cancelled; ++index) {
        const ListedFile& file = source.files[index];
        target.part = {index, source.files.size(), file.path.filename()};
        const absl::Status status = readFile(file, source.importer, target);
        good += status.ok() ? 1 : 0;
        if (!status.ok()) fail(file.path, status);
      }
      if (good > 0) finish(source, target);
    });
  }

  // Sets `importer` if it is null.
  absl::Status readFile(const ListedFile& file, const Importer*& importer, ImportTarget& target) {
    const auto opened = file.open(progress_);
    if (!opened.ok()) return opened.status();
    Input& input = **opened;
    const auto chosen = importer == nullptr || input.prefix().empty() ? recogniseFirst(input) : importer;
    absl::Status status = chosen.status();
    if (chosen.ok()) {
      importer = *chosen;
      progress_.format = importer->title;
      status = isDigestFormat(*importer) ? readDigest(input) : importer->read(input, target);
      if (target.trueFormat != nullptr) importer = formatOf(target.trueFormat);
    }
    if (!status.ok() && importer != recognise(input.prefix(), Confidence::Certain)) {
      if (absl::Status foreign = refuseForeign(input.prefix()); !foreign.ok()) return foreign;
    }
    if (input.fault().ok()) return status;
    if (input.failed()) return input.fault();
    if (!status.ok())
      return errorWithAdvice(std::string(input.fault().message()) + ", before any profile data",
                             "Copy or download the file again.");
    if (!storedDigest_) target.builder().warn(input.lossWarning());
    return status;
  }

  absl::Status readDigest(Input& input) {
    auto stored = digest::read(input);
    if (!stored.ok()) return stored.status();
    storedDigest_ = *std::move(stored);
    return absl::OkStatus();
  }

  void finish(const Source& source, ImportTarget& target) {
    progress_.beginStage("Nesting slices", 0);
    if (storedDigest_) {
      if (auto warning = warningOfUnusedRules(options_.derive.classes, storedDigest_->totals))
        storedDigest_->totals.warnings.push_back(*std::move(warning));
      keep(source, {*std::exchange(storedDigest_, {})});
    }
    for (ProfileBuilder& builder : target.builders()) {
      const std::vector<int64_t> ranks = builder.ranks();
      if (ranks.size() > 1 && options_.byRank) {
        for (const int64_t rank : options_.onlyRanks.empty() ? ranks : options_.onlyRanks) {
          if (auto part = build(source, builder.partOfRank(rank))) keep(source, {*std::move(part)});
        }
        continue;
      }
      std::shared_ptr<const Run> job = ranks.size() > 1 ? jobIn(source, builder, ranks) : nullptr;
      if (auto profile = build(source, std::move(builder))) keep(source, {*std::move(profile), std::move(job)});
    }
  }

  std::optional<Profile> build(const Source& source, ProfileBuilder&& builder) {
    auto profile = std::move(builder).finish(progress_);
    if (!profile.ok()) {
      fail(source.path(), profile.status());
      return std::nullopt;
    }
    derive(*profile, options_.derive,
           [&](Profile& run) { addCaptures(run, source.path(), options_.derive.captures, progress_); });
    return *std::move(profile);
  }

  // One rank at a time, each boiled down before the next.
  std::shared_ptr<const Run> jobIn(const Source& source, const ProfileBuilder& builder,
                                   const std::vector<int64_t>& numbers) {
    std::vector<Rank> ranks;
    for (const int64_t number : numbers) {
      std::optional<Profile> part = build(source, builder.partOfRank(number));
      if (!part) return nullptr;
      label(source, *part);
      ranks.push_back(rankOf(digestOf(*part)));
    }
    return std::make_shared<const Run>(analyseRun(std::move(ranks)));
  }

  void label(const Source& source, Profile& profile) const {
    profile.file = source.files.size() == 1 ? source.path() : source.path().parent_path();
    profile.format = source.importer->id;
    const DeriveOptions& chosen = options_.derive;
    const auto remembered =
        chosen.peaksByModel.empty() ? chosen.peaksByModel.end() : chosen.peaksByModel.find(modelOfDevices(profile));
    profile.givenPeaks = remembered == chosen.peaksByModel.end() ? chosen.peaks : remembered->second;
    if (!warningOfAll_.empty()) profile.warnings.push_back(warningOfAll_);
  }

  void keep(const Source& source, Loaded loaded) {
    Profile& profile = profileIn(loaded);
    label(source, profile);
    if (options_.asDigests) {
      if (!profile.isTotals()) loaded.content = digestOf(profile, options_.withOwners);
      auto& digest = std::get<Digest>(loaded.content);
      if (loaded.job) addStraggler(*loaded.job, digest.summary.findings);
      if (options_.onDigest) options_.onDigest(digest);
    }
    loaded_.push_back(std::move(loaded));
  }

  void fail(const fs::path& file, const absl::Status& status) { result_.failures.push_back(failureOf(file, status)); }

  const LoadOptions& options_;
  Progress& progress_;
  const Importer* forced_;
  std::string warningOfAll_;
  std::optional<Digest> storedDigest_;  // Of the file being read, if it is one.
  std::vector<Loaded> loaded_;
  LoadResult result_;
};

}  // namespace

LoadResult load(const std::string& path, const LoadOptions& options, Progress& progress) {
  if (!isWorkspace(path)) return Loader(options, progress).run(path, [&] { return listPath(path, progress); });
  const absl::StatusOr<Workspace> workspace = readWorkspace(path);
  LoadOptions own = options;
  own.takeEach = nullptr;
  if (workspace.ok()) own.derive = workspace->appliedTo(options.derive);
  LoadResult result = Loader(own, progress).run(path, [&] { return listWorkspace(workspace, progress); });
  if (workspace.ok() && workspace->index && *workspace->index < result.profiles.size() && !workspace->sumsExecutions)
    result.profiles = {result.profiles[*workspace->index]};
  return result;
}

DeriveOptions optionsFor(const std::string& path, DeriveOptions options) {
  const absl::StatusOr<Workspace> workspace = isWorkspace(path) ? readWorkspace(path) : Workspace();
  return workspace.ok() ? workspace->appliedTo(std::move(options)) : options;
}

bool dropProfilesOf(const std::string& file, const std::string& folder, std::vector<Capture>& profiles) {
  const auto isOwn = [&](const auto& one) {
    return one->file != folder && one->indexInFile == 0 && isSameFile(one->file, file);
  };
  return profiles.size() > 1 && std::erase_if(profiles, isOwn) > 0;
}

std::string formatTitleOf(const Profile& profile) {
  const Importer* importer = formatOf(profile.format);
  return importer != nullptr ? importer->title : profile.format;
}

FoundFiles findProfiles(const std::string& path, const LoadOptions& options, Progress& progress) {
  return Loader(options, progress).find(path);
}

LoadResult loadContent(const std::string& name, std::string_view content, const LoadOptions& options,
                       Progress& progress) {
  return Loader(options, progress).run(name, [&] {
    auto file = File::holding(content);
    return file.ok() ? listContent(name, *std::move(file), progress) : Listing{.status = file.status()};
  });
}

LoadResult load(const std::string& path, const LoadOptions& options) {
  Progress unwatched;
  return load(path, options, unwatched);
}

}  // namespace opscope
