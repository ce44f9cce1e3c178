#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "model/analysis/findings/rules.h"
#include "model/analysis/series/report_tables.h"
#include "model/base/saturating.h"
#include "model/text/numbers.h"
#include "model/text/quoting.h"

namespace opscope::rules {
namespace {

// A lazy program compiles its first steps anew, until its graph has settled.
constexpr int64_t kSettlingSteps = 3;

struct Compiles {
  std::string text;
  double ns = 0;
  int64_t count = 0;
};

std::optional<Compiles> lateCompiles(const std::vector<Dump>& dumps) {
  Dump late;
  int64_t steps = 0;
  for (const Dump& dump : dumps) {
    if (dump.step < kSettlingSteps || dump.compiles == 0) continue;
    late = {dump.step, false, saturatingSum(late.compiles, dump.compiles), late.compileNs + dump.compileNs};
    ++steps;
  }
  if (steps < 2) return std::nullopt;  // Once may be an evaluation's graph.
  return Compiles{fmt::format("After the first steps it compiled {}, last at step {}.",
                              countOf(late.compiles, "more time"), late.step),
                  late.compileNs, late.compiles};
}

std::optional<Compiles> manyCompiles(const MetricReport& report) {
  RoleTotal compile;
  const int64_t steps = stepsOf(report);
  for (const RoleTotal& total : roleTotalsOf(report)) {
    if (total.role == Distribution::Role::Compile) compile = total;
  }
  const int64_t count = std::max(compile.samples, counterOf(report, Counter::Role::Compiles));
  if (count <= (steps > 0 ? 5 : 10) || (count < steps / 50 && count <= 50)) return std::nullopt;
  return Compiles{
      fmt::format("It compiled {}{}.", countOf(count, "time"), steps > 0 ? " in " + countOf(steps, "step") : ""),
      compile.ns * static_cast<double>(count - 2) / static_cast<double>(count), count};
}

}  // namespace

std::optional<Finding> recompilation(const Subject& subject) {
  const MetricReport& report = subject.profile.report;
  const bool perStep = std::ssize(report.dumps) > kSettlingSteps + 1 && report.dumps[0].step == 0;
  auto compiles = lateCompiles(report.dumps);
  if (!compiles && !perStep) compiles = manyCompiles(report);
  if (!compiles) return std::nullopt;
  return Finding{
      "recompile",
      "The model keeps recompiling",
      compiles->text,
      "Keep the graph the same from step to step: pad to a few fixed shapes, and pass numbers that change as tensors.",
      compiles->ns > 0 ? std::optional(compiles->ns) : std::nullopt,
      {.place = Evidence::Place::Metrics, .query = "compile"},
      compiles->count};
}

std::optional<Finding> cpuFallback(const Subject& subject) {
  constexpr size_t kMostNamed = 3;
  std::vector<std::string> named;
  int64_t calls = 0;
  for (const Counter* counter : rankedCounters(subject.profile.report, {})) {
    if (counter->role != Counter::Role::Fallback || counter->value <= 0) continue;
    calls = saturatingSum(calls, counter->value);
    named.push_back(fmt::format("{} {}", quotedName(counter->name), countOf(counter->value, "time")));
  }
  if (named.empty()) return std::nullopt;
  return Finding{"cpu-fallback",
                 fmt::format("{} fell back to the CPU", countOf(std::ssize(named), "op")),
                 fmt::format("{}{}. Each call cuts the graph, and copies tensors to the host and back.",
                             fmt::join(std::span(named).first(std::min(named.size(), kMostNamed)), ", "),
                             named.size() > kMostNamed ? ", and more" : ""),
                 "Replace them with ops that the device has, such as torch.where with a mask for nonzero.",
                 std::nullopt,
                 {.place = Evidence::Place::Metrics, .query = "^aten::|TransferFrom"},
                 calls};
}

}  // namespace opscope::rules
