#include "tests/support/profiles.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QTemporaryDir>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "model/digest/digest.h"
#include "model/digest/writer.h"
#include "model/text/strings.h"
#include "tests/support/packing.h"

namespace opscope::test {

namespace {

// For tests/fuzz/run.sh.
void keepAsSeed(const std::string& parser, std::string_view content) {
  constexpr size_t kMostBytes = 8000;
  const char* corpus = std::getenv("OPSCOPE_SEEDS");
  if (corpus == nullptr) return;
  content = content.substr(0, kMostBytes);
  writeFile(fmt::format("{}/{}/{:x}", corpus, parser, std::hash<std::string_view>()(content)), content);
}

}  // namespace

std::string writeFile(const std::string& name, std::string_view content) {
  static const QTemporaryDir kFolder;
  const std::filesystem::path path = std::filesystem::path(kFolder.path().toStdString()) / name;
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << content;
  return path;
}

std::string readFile(const std::string& path) {
  return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

std::string samplePath(const std::string& name) { return OPSCOPE_ROOT "/resources/samples/" + name; }

std::string dataPath(const std::string& name) { return OPSCOPE_ROOT "/tests/data/" + name; }
std::string casePath(const std::string& name) { return OPSCOPE_ROOT "/tests/cases/" + name; }

LoadResult loadAll(const std::string& path) {
  constexpr uint64_t kMostSeedBytes = 1'000'000;
  LoadResult result = load(path, {.inspectable = true});
  std::error_code ignored;
  if (std::getenv("OPSCOPE_SEEDS") == nullptr || std::filesystem::file_size(path, ignored) > kMostSeedBytes)
    return result;
  if (!result.profiles.empty()) {
    keepAsSeed(result.profiles[0]->format, unpacked(path));
    keepAsSeed("digest", digest::serialise(*result.profiles[0].asDigest()));
  }
  if (std::filesystem::file_size(path) < 4000) keepAsSeed("packing", readFile(path));
  return result;
}

std::shared_ptr<const Profile> loadOne(const std::string& path) {
  const LoadResult result = loadAll(path);
  if (!result.failures.empty()) throw std::runtime_error(result.failures[0].cause);
  if (result.profiles.size() != 1) throw std::runtime_error("not one profile");
  return result.profiles[0].profile();
}

std::shared_ptr<const Profile> loadBytes(std::string_view content) {
  static int count = 0;
  return loadOne(writeFile(fmt::format("input-{}", ++count), content));
}

std::string slice(std::string_view name, double start, double length, std::string_view category, int tid,
                  std::string_view more) {
  return fmt::format(R"({{"ph": "X", "cat": "{}", "name": "{}", "pid": {}, "tid": {}, "ts": {}, "dur": {}{}{}}})",
                     category, name, category == "kernel" ? 0 : 41, tid, start, length, more.empty() ? "" : ", ", more);
}

std::string kernel(std::string_view name, double start, double length, int stream, std::string_view more) {
  return slice(name, start, length, "kernel", stream, more);
}

std::string launched(std::string_view name, double callStart, double start, double length, int correlation, int tid) {
  const std::string link = fmt::format(R"("args": {{"correlation": {}}})", correlation);
  return slice("cudaLaunchKernel", callStart, 1, "cuda_runtime", tid, link) + ",\n" +
         kernel(name, start, length, 7, link);
}

std::string traceOf(const std::vector<std::string>& events) {
  return fmt::format("{{\"traceEvents\": [\n{}\n]}}", fmt::join(events, ",\n"));
}

std::shared_ptr<const Profile> loadEvents(const std::vector<std::string>& events) { return loadBytes(traceOf(events)); }

std::string smallGpuTrace() {
  std::vector<std::string> events;
  for (const int step : {0, 1}) {
    const double start = step * 500;
    const auto correlation = [&](int call) {
      return fmt::format(R"("args": {{"correlation": {}}})", (step * 2) + call);
    };
    events.insert(events.end(), {slice(fmt::format("ProfilerStep#{}", step), start, 500, "user_annotation"),
                                 slice("aten::mm", start + 20, 100, "cpu_op", 1,
                                       R"("args": {"Input Dims": [[4, 8], [8, 2]], "Input type": ["float", "float"]})"),
                                 slice("cudaLaunchKernel", start + 60, 20, "cuda_runtime", 1, correlation(1)),
                                 kernel("volta_sgemm_64x64", start + 100, 150 + (step * 50), 7, correlation(1)),
                                 slice("aten::add", start + 200, 60),
                                 slice("cudaLaunchKernel", start + 220, 20, "cuda_runtime", 1, correlation(2)),
                                 kernel("mystery", start + 350, 50, 7, correlation(2))});
  }
  return traceOf(events);
}

OpRow rowNamed(const Profile& profile, std::string_view name, const Scope& scope, GroupBy by) {
  for (const Section section : kListedSections) {
    for (const OpRow& row : opStatistics(profile, scope, {{section}, by})) {
      if (row.name == name) return row;
    }
  }
  throw std::runtime_error("no row is named " + std::string(name));
}

SliceId sliceNamed(const Profile& profile, std::string_view name) {
  for (SliceId slice = 0; slice < profile.slices.size(); ++slice) {
    if (profile.opOf(slice).name == name) return slice;
  }
  throw std::runtime_error("no slice is named " + std::string(name));
}

const Series& seriesNamed(const Profile& profile, std::string_view name) { return named(profile.series, name); }

double measureOf(const Profile& profile, std::string_view op, std::string_view measure, const Scope& scope) {
  const Measure& found = named(profile.measures, measure);
  const auto id = static_cast<size_t>(&found - profile.measures.data());
  return rowNamed(profile, op, scope).measures.at(id).figure(found).value();
}

bool warnsOf(const Profile& profile, std::string_view part) {
  return std::ranges::any_of(profile.warnings, [&](const std::string& warning) { return contains(warning, part); });
}

Comparison compared(std::span<const std::shared_ptr<const Digest>> baselines, const Digest& next,
                    std::optional<GroupBy> by) {
  std::vector<ComparedRun> repeats(baselines.size());
  std::ranges::transform(baselines, repeats.begin(), [](const auto& one) { return ComparedRun{one.get()}; });
  return compare(repeats, {&next}, by).value();
}

Query queryOf(std::string_view text) {
  keepAsSeed("query", text);
  return Query::parse(text).value();
}

}  // namespace opscope::test
