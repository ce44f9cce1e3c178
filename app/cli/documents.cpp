#include "app/cli/documents.h"

#include "model/session/load_run.h"
#include "model/session/load_whole.h"
#include "model/session/opening.h"
#include "model/text/strings.h"

namespace opscope::cli {
namespace {

std::vector<size_t> chosenRanks(Invocation& invocation, const Run& run) {
  if (!invocation.isSet("ranks")) return firstOpenRanks(run);
  if (invocation.value("ranks") == "all") return allRanksOf(run);
  std::vector<int64_t> numbers;
  const std::string list = invocation.value("ranks");
  for (const std::string_view item : split(list, ',')) numbers.push_back(parseNumber<int64_t>(item).value_or(-1));
  return indicesOfRanks(run, numbers);
}

std::vector<Document> loadJob(Invocation& invocation) {
  const std::shared_ptr<const Run> run = invocation.loadRanks();
  if (!run) return {};
  const std::vector<size_t> open = chosenRanks(invocation, *run);
  if (open.empty()) invocation.fail("--ranks takes numbers of the job's ranks, as in 0,3, or all");
  if (invocation.failed()) return {};
  Progress progress;
  Opened opened = openRanks(run, open, invocation.paths()[0], invocation.deriveOptions(), progress);
  invocation.failFor(opened.failures);
  if (opened.documents.empty() || !invocation.fitsScope(opened.documents[0].profile())) return {};
  return std::move(opened.documents);
}

std::vector<Document> loadWithoutNotes(Invocation& invocation) {
  if (invocation.failed()) return {};
  Progress progress;
  const std::vector<std::string> paths = invocation.paths();
  const FoundFiles found = paths.size() == 1 ? findProfiles(paths[0], {}, progress) : FoundFiles{paths};
  if (invocation.isSet("ranks") || (!invocation.isSet("profile") && holdsRanks(found, progress)))
    return loadJob(invocation);
  std::vector<Document> documents;
  for (const auto& profile : invocation.load(paths, {.inspectable = invocation.isSet("query")}))
    documents.emplace_back(profile);
  return documents;
}

}  // namespace

QCommandLineOption openRanksOption() {
  return {"ranks", "Of a job, the ranks to show together, as in 0,3, or all.", "LIST"};
}

QCommandLineOption noteOption() {
  return {"note", "A note on a range, or with op:NAME=TEXT on an op. May be repeated.", "FROM:TO=TEXT"};
}

std::vector<Document> loadDocuments(Invocation& invocation) {
  std::vector<Document> documents = loadWithoutNotes(invocation);
  if (documents.empty()) return documents;
  Document& first = documents[0];
  if (invocation.workspace() != nullptr) first.notes = invocation.workspace()->notes;
  for (const std::string& given : invocation.values("note")) {
    const std::optional<Note> note = Note::parse(first, given);
    if (!note) {
      invocation.fail("--note takes a range and a text, as in \"1.5ms:2s=The loader stalls\", or op:NAME=TEXT");
    } else if (note->span ? !note->rangeIn(first) : std::ranges::count(first.profile().ops, note->op, &Op::name) == 0) {
      invocation.fail("--note: " + note->placeIn(first));
    } else {
      first.notes = mergeNotes(first.notes, {}, {*note});
    }
  }
  return documents;
}

Capture joinRanks(Invocation& invocation, const Run& job, LoadOptions options) {
  options.format = invocation.value("format");
  options.derive = invocation.deriveOptions();
  Progress progress;
  const LoadResult joined = loadAllRanks(job, invocation.paths()[0], options, progress);
  invocation.failFor(joined.failures);
  return !joined.profiles.empty() && invocation.fitsScope(*joined.profiles[0]) ? joined.profiles[0] : Capture();
}

std::pair<Capture, std::shared_ptr<const Run>> loadAsOne(Invocation& invocation, const LoadOptions& options,
                                                         std::string_view user) {
  if (invocation.failed()) return {};
  Progress progress;
  const std::vector<std::string> paths = invocation.paths();
  const FoundFiles found = paths.size() == 1 ? findProfiles(paths[0], {}, progress) : FoundFiles{paths};
  if (found.paths.size() > 1 && !invocation.isSet("profile") && (paths.size() > 1 || holdsRanks(found, progress))) {
    const std::shared_ptr<const Run> job = invocation.loadRanks();
    return {job && !invocation.failed() ? joinRanks(invocation, *job, options) : Capture(), job};
  }
  const Capture profile = invocation.onlyOne(invocation.load(paths, options), user);
  return {profile, profile.job()};
}

}  // namespace opscope::cli
