#include "model/import/xrt/xrt_importer.h"

#include <re2/re2.h>

#include <algorithm>

#include "model/base/errors.h"
#include "model/import/xrt/dumps.h"
#include "model/import/xrt/message.h"
#include "model/import/xrt/text_report.h"

namespace opscope::xrt {
namespace {

// The client and the server measure the same work, so the server's metrics count only where the client has none.
struct RoleRule {
  Distribution::Role role;
  LazyRE2 client;
  LazyRE2 server;
};

const std::array<RoleRule, 3> kRoleRules = {{
    {Distribution::Role::Compile, {"(EagerOp)?CompileTime"}, {R"((Xrt|/tensorflow/xrt/ops/)[Cc]ompile(\..*)?)"}},
    {Distribution::Role::Execute,
     {"(Client|EagerOp)?Execute(Replicated|Parallel|Chained|Transfer)?Time"},
     {R"((?i)(Xrt|/tensorflow/xrt/ops/)execute(_?chained)?(\..*)?)"}},
    {Distribution::Role::Transfer,
     {"Transfer(To|From)(Server|Device)Time|LiteralTransferTime"},
     {R"((?i)(Xrt|/tensorflow/xrt/ops/)((read|write)_?(literal|tensor)|allocate(_?from_?tensor)?)(\..*)?)"}},
}};

void assignRoles(Snapshot& snapshot) {
  for (const RoleRule& rule : kRoleRules) {
    const auto assign = [&](const RE2& names) {
      bool any = false;
      for (Distribution& metric : snapshot.distributions) {
        if (metric.unit != Unit::Nanoseconds || !RE2::FullMatch(metric.name, names)) continue;
        metric.role = rule.role;
        any = true;
      }
      return any;
    };
    if (!assign(*rule.client)) assign(*rule.server);
  }
  for (Counter& counter : snapshot.counters) {
    if (counter.name.starts_with("aten::")) counter.role = Counter::Role::Fallback;
    if (counter.name == "aten::_local_scalar_dense") counter.role = Counter::Role::ReadBack;
    if (counter.name == "UncachedCompile") counter.role = Counter::Role::Compiles;
    if (counter.name == "MarkStep") counter.role = Counter::Role::Steps;
  }
}

Confidence sniff(std::string_view prefix) {
  const bool certain = startsBinaryMessage(prefix) || startsTextMessage(prefix) || countTextEntries(prefix) > 0;
  return certain ? Confidence::Certain : Confidence::No;
}

absl::StatusOr<Snapshots> readSnapshots(Input& input) {
  constexpr size_t kMostMessageBytes = size_t{256} << 20;
  // Far down a log, only the report itself shows which form it has.
  while (sniff(input.prefix()) == Confidence::No && input.advancePrefix()) {
  }
  const bool binary = startsBinaryMessage(input.prefix());
  if (!binary && !startsTextMessage(input.prefix())) return readTextReports(input);
  const auto content = input.readAll(kMostMessageBytes);
  if (!content)
    return errorWithAdvice("is over 256 MiB, which no metrics report is", "Save one report to a file of its own.");
  return binary ? readBinaryMessage(*content) : readTextMessage(*content);
}

absl::Status read(Input& input, ImportTarget& target) {
  auto snapshots = readSnapshots(input);
  if (!snapshots.ok()) return snapshots.status();
  if (snapshots->all.empty() || snapshots->all.back().size() == 0) {
    return errorWithAdvice("holds no whole metric or counter",
                           "Print torch_xla.debug.metrics.metrics_report() after some steps, or set XLA_METRICS_FILE.");
  }
  ProfileBuilder& builder = target.builder();
  for (std::string& warning : snapshots->warnings) builder.warn(std::move(warning));
  for (Snapshot& snapshot : snapshots->all) assignRoles(snapshot);
  if (snapshots->all.size() > 1) addDumps(snapshots->all, builder);
  MetricReport& report = builder.report();
  report.distributions = std::move(snapshots->all.back().distributions);
  report.counters = std::move(snapshots->all.back().counters);
  for (Distribution& metric : report.distributions)
    std::ranges::stable_sort(metric.percentiles, {}, &Percentile::percent);
  return absl::OkStatus();
}

}  // namespace

Importer importer() { return {"xrt", "XRT or torch_xla metrics", sniff, read, true}; }

}  // namespace opscope::xrt
