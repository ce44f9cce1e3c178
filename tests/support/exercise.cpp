#include "tests/support/exercise.h"

#include <stdexcept>

#include "model/analysis/ops/flame.h"
#include "model/analysis/ops/slice_details.h"
#include "model/analysis/query/arguments.h"
#include "model/analysis/timeline/timeline_index.h"
#include "model/digest/compare/comparison.h"
#include "model/digest/digest.h"
#include "model/digest/ranks/run.h"
#include "model/digest/reader.h"
#include "model/digest/writer.h"
#include "model/export/chrome_writer.h"
#include "model/session/document_path.h"
#include "model/session/document_steps.h"
#include "model/session/hlo_study.h"
#include "model/session/memory_study.h"
#include "model/sql/arrow.h"
#include "model/text/numbers.h"
#include "tests/support/layouts.h"
#include "tests/support/profiles.h"

namespace opscope::test {
namespace {

void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

void walkAndReplay(const Document& document) {
  const auto path = document.path();
  if (!path.ok()) return;
  const PathGraph& graph = (*path)->graph;
  const Column<Ticks> times = replay(graph, Speeds(graph));
  require(std::ranges::equal(times, graph.nodes, {}, {}, &PathGraph::Node::time),
          "a replay without changes is not exact");
  for (const Prediction& one : (*path)->suggest())
    (*path)->predictedDocument({&one.matches[0].change, 1}).IgnoreError();
}

void lookInside(const Document& document) {
  constexpr size_t kMost = 4;
  const Profile& profile = document.profile();
  for (size_t heap = 0; heap < std::min(profile.heaps.size(), kMost); ++heap) {
    for (const OwnerBy by : kOwnerBys) studyMemory(document, {.heap = heap, .by = by}).IgnoreError();
  }
  for (size_t program = 0; program < std::min(profile.programs.size(), kMost); ++program) {
    studyHlo(profile, {program}).IgnoreError();
    studyMemory(document, {program}).IgnoreError();
  }
}

void analyse(const Capture& capture) {
  const Profile& profile = *capture;
  summarise(capture);
  if (profile.hasTimeline()) summarise(profile, {TimeRange{profile.duration / 3, profile.duration / 2}});
  const TimelineIndex index(profile);
  for (const Section section : sectionsOf(profile)) {
    for (const GroupBy by : kGroupings)
      opStatistics(profile, {}, {.sections = {section}, .by = by, .withSpread = false, .withLaunched = true});
    flameTree(profile, {}, {section, flameBasesOf(profile, section)[0], true});
  }
  for (size_t slice = 0; slice < profile.slices.size(); slice += 1 + (profile.slices.size() / 3))
    detailsOf(profile, static_cast<SliceId>(slice));
  if (chrome::isConvertible(profile)) chrome::writeTrace(profile, [](std::string_view) {}).IgnoreError();

  const std::shared_ptr<const Digest> reduced = capture.asDigest();
  require(digest::parse(digest::serialise(*reduced)).has_value(), "its digest cannot be read back");
  const ComparedRun run = {reduced.get()};
  compare({&run, 1}, run).IgnoreError();
  for (const GroupBy by : kOwnerGroupings) compare({&run, 1}, run, by).IgnoreError();
  const Document document(capture);
  if (!profile.steps.empty()) focusOn(document, allStepsOf(document), std::nullopt);
  walkAndReplay(document);
  lookInside(document);
  const sql::Database database(capture);
  for (const sql::Relation& relation : database.relations()) sql::arrowTableOf(relation);
  for (const char* name : {"blocks", "arg.stream"}) argumentColumn(profile, name);

  if (reduced->totals.hasTimeAxis()) analyseRun({rankOf(*reduced), rankOf(*reduced)});
}

// A file this small is one chunk, and so would never be read by its layouts.
void readByLayouts(std::string_view trace) {
  const auto wholeEvents = [](std::string_view text) { return text.substr(0, text.rfind("},") + 2); };
  const std::string_view list = trace.substr(trace.find('[') + 1);
  require(layoutsChangeNothing(wholeEvents(list.substr(0, list.size() / 2)), wholeEvents(list)),
          "known layouts change what is read");
}

void search(std::string_view text) {
  static const auto kProfile = loadBytes(smallGpuTrace());
  parseDuration(text);
  const auto query = Query::parse(text);
  require(query.ok() || !query.status().message().empty(), "refused without a reason");
  if (query.ok() && checkQuery(*kProfile, *query).ok()) summarise(*kProfile, {.filter = *query});
}

}  // namespace

void exercise(const std::string& parser, std::string_view bytes) {
  if (parser == "query") return search(bytes);
  if (parser == "chrome-json") readByLayouts(bytes);
  std::string content(bytes);
  // Or no changed digest would get past its checksum.
  if (parser == "digest" && content.size() >= digest::kChecksumBytes)
    content.replace(content.size() - digest::kChecksumBytes, digest::kChecksumBytes, digest::checksumOf(content));
  Progress progress;
  const LoadResult result =
      loadContent("input", content, {.format = parser == "packing" ? "" : parser, .inspectable = true}, progress);
  require(!result.profiles.empty() || !result.failures.empty(), "neither read nor refused");
  for (const LoadFailure& failure : result.failures)
    require(!failure.cause.empty() && !failure.advice.empty(), "refused without a reason or advice");
  for (const auto& profile : result.profiles) analyse(profile);
}

}  // namespace opscope::test
