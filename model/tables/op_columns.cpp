#include "model/tables/op_columns.h"

#include <fmt/format.h>

#include "model/analysis/ops/breakdown.h"
#include "model/analysis/ops/roof.h"
#include "model/text/names.h"
#include "model/text/numbers.h"

namespace opscope {
namespace {

using OpColumn = TableColumn<OpRow>;
using enum Output;

class OpColumnList {
 public:
  OpColumnList(Output output, const Profile& profile, const OpListing& listing)
      : output_(output), profile_(&profile), listing_(listing) {}

  // In the order of the CSV, which scripts rely on: add new columns at the end.
  Columns<OpRow> all() && {
    addIdentity();
    addSums();
    addSpread();
    addPlace();
    addWork();
    addMeasures();
    addOrigin();
    addOwner();
    addPeakShare();
    add(OpColumn("path_ns", "On path", Unit::Nanoseconds,
                 "Of its self time, that which the steps waited for: its part of the critical path", &OpRow::pathNs)
            .onlyIf(listing_.withPath || output_ == Window || output_ == Json));

    for (size_t index = 0; index < listing_.arguments.size(); ++index) addArgument(index);
    return std::move(columns_);
  }

 private:
  void add(OpColumn column) { columns_.push_back(std::move(column)); }
  bool isOneOp() const { return hasOneOpInEachRow(listing_.by); }
  bool isSampled() const { return profile_->clock.kind == Clock::Kind::Samples; }
  bool isOnScreen() const { return output_ == Text || output_ == Window; }

  // People are not shown the zeros of runs that were not timed.
  template <typename Get>
  OpColumn timeColumn(const char* id, const char* title, const char* meaning, Get get) const {
    return OpColumn(id, title, Unit::Nanoseconds, meaning,
                    [get, hidesUntimed = isOnScreen()](const OpRow& row) {
                      return when<double>(!hidesUntimed || row.section != Section::Untimed, std::invoke(get, row));
                    })
        .formattedBy([clock = profile_->clock](double ns) { return clock.format(ns); });
  }

  OpColumn spreadColumn(const char* id, const char* title, const char* meaning, double Spread::* figure) const {
    return OpColumn(
               id, title, Unit::Nanoseconds, meaning,
               [figure](const OpRow& row) { return row.spread ? std::optional(*row.spread.*figure) : std::nullopt; })
        .expected()
        .onlyIf(listing_.withSpread);
  }

  OpColumn originColumn(const char* id, const char* title, const char* meaning, std::string OpOrigin::* field) const {
    return {id, title, Unit::None, meaning, [profile = profile_, field, oneOp = isOneOp()](const OpRow& row) {
              const bool varies = !row.oneOrigin && field != &OpOrigin::program && field != &OpOrigin::frameworkOp;
              return oneOp && !varies ? unlessEmpty(profile->ops[row.op].origin().*field) : std::nullopt;
            }};
  }

  void addIdentity() {
    constexpr size_t kLongestName = 72;
    const Profile* profile = profile_;
    const Output output = output_;
    add(OpColumn("name", output == Report ? "Op" : std::string(titleOf(listing_.by)), Unit::None,
                 "The op, or what the row's ops share", &OpRow::name)
            .shownAs([profile, output, by = listing_.by.by, isPath = namesPaths(listing_.by)](const OpRow& row) {
              if (output != Text) return row.name;
              return (isPath ? row.name : truncated(profile->shortNameOf(row.name), kLongestName)) + "  " +
                     truncated(noteOf(*profile, row, by), kLongestName);
            }));
    add(OpColumn("category", "Category", Unit::None, "The producer's own category", [profile](const OpRow& row) {
          return when(row.oneCategory, profile->ops[row.op].category);
        }).shownAs([profile](const OpRow& row) {
            return row.oneCategory ? profile->ops[row.op].category : "several";
          }).only({Json, Data, Window}));
    // An op whose kernels differ in class has that of the costliest, in JSON and in the report.
    const auto classOf = [profile, ofCostliest = isOneOp() && (output == Json || output == Report)](const OpRow& row) {
      return when(ofCostliest || row.oneClass, profile->ops[row.op].opClass);
    };
    add(OpColumn("class", "Class", Unit::None, "The kind of work", classOf)
            .shownAs([classOf, output](const OpRow& row) {
              const std::optional<OpClass> opClass = classOf(row);
              if (!opClass) return std::string();
              return std::string(output == Report ? titleOf(*opClass) : idOf(*opClass));
            })
            .only({Json, Data, Text, Report}));
    add(OpColumn("side", "Side", Unit::None, "Host or device", &OpRow::side).only({Json, Data, Report}));
  }

  void addSums() {
    add(OpColumn("count", "Calls", Unit::Count, "The number of calls that lie in the scope at least in part",
                 &OpRow::count)
            .onlyIf(!isSampled() || !isOnScreen()));
    add(timeColumn("total_ns", "Total", "The sum of its calls' lengths, inner ops included", &OpRow::totalNs));
    add(timeColumn("self_ns", "Self", "Time in the op itself: its calls' length less the ops directly inside them",
                   &OpRow::selfNs));
    add(OpColumn("share", "Share", Unit::None, "Its share of the self time of all rows in this table",
                 [whole = listing_.selfNs, output = output_](const OpRow& row) {
                   return when(output == Text ? whole > 0 : row.section != Section::Untimed,
                               row.selfNs > 0 ? row.selfNs / whole : 0);
                 })
            .formattedBy(formatPercent)
            .only({Text, Window}));
    for (const auto& [id, title, ns] :
         {std::tuple("samples", "Samples", &OpRow::totalNs), {"self_samples", "Self samples", &OpRow::selfNs}}) {
      add(OpColumn(id, title, Unit::Count, "What the time is estimated from",
                   [figure = ns](const OpRow& row) { return row.*figure / Clock::kNsPerSample; })
              .only({Json})
              .onlyIf(isSampled()));
    }
  }

  void addSpread() {
    add(OpColumn("min_ns", "Min", Unit::Nanoseconds, "The shortest call", &OpRow::minNs)
            .expected()
            .only({Json, Data, Window})
            .onlyIf(listing_.withSpread));
    add(timeColumn("mean_ns", "Mean", "The mean length of a whole call", &OpRow::meanNs)
            .onlyIf(isOnScreen() ? !isSampled() : listing_.withSpread));
    add(spreadColumn("p50_ns", "p50", "The median call, by nearest rank among all its calls", &Spread::p50Ns));
    add(spreadColumn("p99_ns", "p99", "The 99th percentile, by nearest rank; with under 100 calls, the longest",
                     &Spread::p99Ns));
    add(spreadColumn("max_ns", "Max", "The longest call", &Spread::maxNs));
    add(spreadColumn("stddev_ns", "Dev.", "The standard deviation of its calls' lengths", &Spread::deviationNs)
            .only({Json, Data, Window}));
  }

  void addPlace() {
    add(OpColumn("shape", "Shape", Unit::None, "Of its inputs, when grouped by that", [](const OpRow& row) {
          return unlessEmpty(row.shape);
        }).only({Json, Data}));
    add(originColumn("program", "Program", "The compiled program that it is part of", &OpOrigin::program)
            .only({Json, Data}));
    add(OpColumn("section", "Section", Unit::None, "The table that it is listed in", &OpRow::section)
            .only({Json, Data}));
    add(OpColumn("file", "File", Unit::None, "The profile", [profile = profile_](const OpRow&) {
          return profile->file;
        }).only({Data}));
  }

  void addWork() {
    const auto hasCost = [](const OpRow& row) {
      return row.work.ns > 0 || row.work.untimed.bytes > 0 || row.work.untimed.flops > 0;
    };
    const bool estimated = !profile_->estimates.empty();
    const std::string mark = estimated ? ", est." : "";
    const char* basis =
        estimated ? "Estimated from the recorded shapes, over the time of the calls that have them, or of their kernels"
                  : "The producer's cost, over the total time";
    const auto addRate = [&](OpColumn rate) {
      add(std::move(rate).expectedIf(hasCost).rounded(output_ == Data).only({Json, Data, Window}));
    };
    addRate(OpColumn("flops_per_second", "FLOP/s" + mark, Unit::PerSecond, basis, [](const OpRow& row) {
              return row.work.flopsPerSecond();
            }).formattedBy([](double rate) { return formatWithPrefix(rate, ""); }));
    addRate({"bytes_per_second", "Bandwidth" + mark, Unit::BytesPerSecond, basis,
             [](const OpRow& row) { return row.work.bytesPerSecond(); }});
    add(OpColumn("flops", "FLOP", Unit::Count, "Of the calls that have a cost", [=](const OpRow& row) {
          return when(hasCost(row), row.work.flops + row.work.untimed.flops);
        }).only({Json}));
    add(OpColumn("bytes", "Bytes", Unit::Bytes, "Read and written by the calls that have a cost",
                 [=](const OpRow& row) { return when(hasCost(row), row.work.bytes + row.work.untimed.bytes); })
            .only({Json}));
    add(OpColumn("cost_is_estimate", "Estimated", Unit::None, "Whether the cost is from shapes, and not the producer's",
                 [=](const OpRow& row) { return when(hasCost(row), row.work.estimated); })
            .only({Json}));
  }

  // JSON has their sums, as a list in each row.
  void addMeasures() {
    const std::vector<Measure>& measures = profile_->measures;
    add(OpColumn("overhead_share", "Phases, overhead", Unit::None,
                 "How its time divides, and the share of it that is not the op's own work",
                 [profile = profile_](const OpRow& row) { return overheadShareOf(*profile, row); })
            .formattedBy(formatPercent)
            .only({Window})
            .onlyIf(std::ranges::any_of(measures, &Measure::isPhase)));
    for (MeasureId id = 0; id < measures.size(); ++id) {
      const Measure& measure = measures[id];
      const char* basis = measure.kind == Measure::Kind::Counter ? " (the mean of the calls that were measured)" : "";
      add(OpColumn("measure:" + measure.name, measure.name, measure.unit, measure.description + basis,
                   [id, &measure](const OpRow& row) { return row.measures[id].figure(measure); })
              .only({Window})
              .onlyIf(!measure.isPhase()));
    }
  }

  void addOrigin() {
    const Profile* profile = profile_;
    const bool oneOp = isOneOp();
    add(OpColumn("class_is_guess", "Guessed", Unit::None, "Whether the class is only guessed from the name",
                 [=](const OpRow& row) {
                   return when(oneOp && profile->ops[row.op].traits.contains(Trait::GuessedClass), true);
                 })
            .only({Json}));
    add(OpColumn("type", "Type", Unit::None, "Its opcode, or its framework's op type", [=](const OpRow& row) {
          return oneOp ? unlessEmpty(profile->ops[row.op].type) : std::nullopt;
        }).only({Json}));
    add(originColumn("inputs", "Inputs", "Of its last call", &OpOrigin::inputShapes).only({Json, Window}));
    add(OpColumn("outputs", "Result", Unit::None, "Of its last call",
                 [=, needsInputs = output_ == Json](const OpRow& row) {
                   const OpOrigin& origin = profile->ops[row.op].origin();
                   return oneOp && !(needsInputs && origin.inputShapes.empty()) ? unlessEmpty(origin.shape)
                                                                                : std::nullopt;
                 })
            .only({Json, Window}));
    add(originColumn("framework_op", "Framework op", "The op that it was compiled from", &OpOrigin::frameworkOp)
            .only({Json}));
    add(originColumn("source", "Source", "The file and line that made it", &OpOrigin::source).only({Json}));
  }

  void addOwner() {
    const auto ofOwner = [profile = profile_](auto field) {
      return [=](const OpRow& row) {
        return row.owner ? std::optional(profile->ops[*row.owner].origin().*field) : std::nullopt;
      };
    };
    add(OpColumn("launched_ns", "On device", Unit::Nanoseconds,
                 "The summed time of the device work that its calls launched, whenever that ran", &OpRow::launchedNs)
            .onlyIf(listing_.withSpread && (output_ == Data || !profile_->launches.empty()))
            .only({Json, Data, Window}));
    add(OpColumn(
            "layers", "Layers", Unit::Count, "The modules that are folded into it",
            [get = ofOwner(&OpOrigin::layers)](const OpRow& row) { return get(row) > 0 ? get(row) : std::nullopt; })
            .only({Json, Data})
            .onlyIf(listing_.by == GroupBy::Layer));
    add(OpColumn(
            "function", "Function", Unit::None, "That the line lies in",
            [get = ofOwner(&OpOrigin::function)](const OpRow& row) { return get(row) != "" ? get(row) : std::nullopt; })
            .only({Json, Data})
            .onlyIf(listing_.by == GroupBy::Source));
    add(originColumn("kernel_file", "Generated file", "That holds the kernel's code", &OpOrigin::kernelFile)
            .only({Json}));
    add(originColumn("kernel_kwargs", "Block sizes", "That the kernel was tuned to", &OpOrigin::kernelKwargs)
            .only({Json}));
  }

  void addArgument(size_t index) {
    const std::string& name = listing_.arguments[index];
    add(OpColumn(name, name, Unit::None, "What all its calls have for this argument",
                 [index](const OpRow& row) {
                   const ArgumentSpan& span = row.arguments[index];
                   return span.first && !span.varies ? cellOf(typed(*span.first)) : Cell();
                 })
            .shownAs([index](const OpRow& row) -> std::optional<std::string> {
              const ArgumentSpan& span = row.arguments[index];
              if (!span.varies) return span.first;
              return span.least != span.most
                         ? formatPlain(span.least.value_or(0)) + " to " + formatPlain(span.most.value_or(0))
                         : "several";
            })
            .asText());
    for (const auto& [suffix, figure] : {std::pair(".min", &ArgumentSpan::least), {".max", &ArgumentSpan::most}})
      add(OpColumn(name + suffix, name + suffix, Unit::None, "Among its calls",
                   [index, own = figure](const OpRow& row) { return row.arguments[index].*own; })
              .only({Json, Data}));
  }

  void addPeakShare() {
    const Roof roof = roofOf(*profile_);
    const auto shareOf = [profile = profile_, roof](const OpRow& row) { return peakShareOf(*profile, row, roof); };
    add(OpColumn("share_of_peak", "Of peak", Unit::None,
                 fmt::format("Its share of the peak that it comes closer to, compute or bandwidth; {}. {}",
                             originText(roof), kOverPeak),
                 [=](const OpRow& row) {
                   const auto own = shareOf(row);
                   return own ? std::optional(own->share) : std::nullopt;
                 })
            .formattedBy(formatPercent)
            .only({Json, Data, Window}));
    add(OpColumn("bound", "Bound by", Unit::None, "That peak", [=](const OpRow& row) {
          const auto own = shareOf(row);
          return own ? std::optional(own->bound) : std::nullopt;
        }).only({Json, Data}));
  }

  Output output_;
  const Profile* profile_;
  OpListing listing_;
  Columns<OpRow> columns_;
};

std::vector<std::string_view> orderIn(Output output) {
  if (output == Text) return {"self_ns", "share", "total_ns", kOtherColumns, "class", "name"};
  if (output == Report) return {"name", "class", "side", "count", "self_ns"};
  if (output == Window)
    return {"name",    "self_ns", "share",       "total_ns", "count",   "launched_ns",
            "path_ns", "mean_ns", kOtherColumns, "inputs",   "outputs", "category"};
  return {};
}

}  // namespace

bool namesPaths(GroupBy by) {
  return by == GroupBy::Argument || by == GroupBy::Source || by == GroupBy::Layer || by == GroupBy::Module ||
         by == GroupBy::Scope;
}

std::string noteOf(const Profile& profile, const OpRow& row, GroupBy by) {
  if (!row.owner || (by != GroupBy::Source && by != GroupBy::Layer)) return row.shape;
  const OpOrigin& origin = profile.ops[*row.owner].origin();
  if (by == GroupBy::Source) return origin.function;
  return origin.layers > 1 ? "×" + formatCount(origin.layers) : "";
}

std::string_view nounOfCalls(const OpRow& row, GroupBy by) {
  return row.section == Section::DeviceOps && isAttribution(by) && !hasOneOpInEachRow(by) && by != GroupBy::Argument
             ? "kernel"
             : "call";
}

std::string coverageText(std::span<const OpRow> rows, GroupBy by) {
  const std::optional<double> share = attributedShareOf(rows, by);
  if (!share) return {};
  if (by == GroupBy::Argument) return formatPercent(*share) + " has the argument";
  const std::string_view noun = by == GroupBy::Shape ? "a shape" : (by == GroupBy::Pass ? "a pass" : "an owner");
  return fmt::format("{} has {}", formatPercent(*share), noun);
}

Columns<OpRow> opColumns(Output output, const Profile& profile, const OpListing& listing) {
  return columnsIn(output, OpColumnList(output, profile, listing).all(), orderIn(output));
}

}  // namespace opscope
