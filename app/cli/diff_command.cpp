#include <cmath>

#include "app/cli/comparing.h"
#include "model/tables/answers/diff_answer.h"
#include "model/text/strings.h"

namespace opscope::cli {
namespace {

Gate gateOf(Invocation& invocation) {
  if (!invocation.isSet("fail-over")) return {};
  std::string text = invocation.value("fail-over");
  if (text.ends_with('%')) text.pop_back();
  const double percent = parseNumber<double>(text).value_or(-1);
  if (!std::isfinite(percent) || percent < 0) invocation.fail("--fail-over takes a percentage, such as 10");
  return {percent};
}

void run(Invocation& invocation) {
  constexpr size_t kRowsForPeople = 20;
  if (invocation.isSet("json") && invocation.isSet("markdown")) invocation.fail("choose one of --json and --markdown");
  const std::optional<size_t> top = invocation.count("top");
  Gate gate = gateOf(invocation);
  const std::optional<Comparison> compared = compareLastPath(invocation);
  if (!compared) return;
  const Comparison& comparison = *compared;
  gate.regressed = gate.percent ? comparison.regressedBy(*gate.percent) : comparison.overall.verdict == Verdict::Slower;
  if (gate.percent && gate.regressed) invocation.reportRegression();
  if (invocation.isSet("json")) return invocation.print(diffJson(comparison, gate, top));
  const auto write = invocation.isSet("markdown") ? diffMarkdown : diffText;
  invocation.print(write(comparison, gate, top.value_or(kRowsForPeople)));
}

}  // namespace

Subcommand diffCommand() {
  return {"diff",
          "Compares a run with a baseline, or with several repeats of it. A folder of ranks is one run.",
          "opscope diff baseline/ new.json.gz --fail-over 10 --markdown",
          QList<QCommandLineOption>{
              {"json", "Write JSON, in nanoseconds."},
              {"markdown", "Write a comment for a pull request."},
              {"by", "Compare the device's time by operator, shape, module, source, annotation or pass.", "KEY"},
              Invocation::foldLayersOption(),
              {"fail-over", "Exit with 1 if the time grew by more than this, and than the noise.", "PERCENT"},
              {"top", "Only N rows (for text and Markdown, 20 unless given).", "N"}} +
              Invocation::profileOptions(),
          run,
          "BASE... NEW"};
}

}  // namespace opscope::cli
