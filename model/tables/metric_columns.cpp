#include "model/tables/metric_columns.h"

namespace opscope {

using enum Output;

Columns<SeriesSummary> seriesColumns(Output output, const Profile& profile) {
  using C = TableColumn<SeriesSummary>;
  const auto extreme = [](const char* id, const char* title, const char* meaning, bool lowest) {
    const auto get = [lowest](const SeriesSummary& row) {
      return row.codes ? Cell(lowest ? row.codes->first : row.codes->second) : Cell(lowest ? row.min : row.max);
    };
    return C(id, title, Unit::None, meaning, get).shownAs([get](const SeriesSummary& row) {
      return shownText(get(row), row.series->unit);
    });
  };
  Columns<SeriesSummary> columns = {
      C("name", "Series", Unit::None, "The series", [](const SeriesSummary& row) { return row.series->name; }),
      C("group", "Group", Unit::None, "Its process or device",
        [&profile](const SeriesSummary& row) {
          return profile.groups[row.series->group].name;
        }).only({Json}),
      C("unit", "Unit", Unit::None, "Of its values",
        [](const SeriesSummary& row) {
          return row.series->unit;
        }).only({Json}),
      C("plot_hint", "Plot", Unit::None, "How its producer would draw it",
        [](const SeriesSummary& row) {
          return row.series->plotHint;
        }).only({Json}),
      C("semantic", "Semantic", Unit::None, "How its values are to be read",
        [](const SeriesSummary& row) {
          return row.series->semantic;
        }).only({Json}),
      extreme("min", "Min", "The lowest value", true),
      extreme("max", "Max", "The highest value", false),
      C("count", "Samples", Unit::Count, "The number of samples in the scope", &SeriesSummary::count),
  };
  return columnsIn(output, std::move(columns), nameLastIn(output));
}

Columns<const Distribution*> distributionColumns(Output output) {
  using C = TableColumn<const Distribution*>;
  const auto figure = [](const char* id, const char* title, const char* meaning, auto get) {
    return C(id, title, Unit::None, meaning, get).expected().shownAs([get](const Distribution* row) {
      return shownText(CellMaker<std::optional<double>>::make(get(row)), row->unit);
    });
  };
  const auto reported = [](std::optional<Reported> Distribution::* field) {
    return
        [field](const Distribution* row) { return row->*field ? std::optional((row->*field)->value) : std::nullopt; };
  };
  Columns<const Distribution*> columns = {
      C("name", "Metric", Unit::None, "The metric", &Distribution::name),
      C("unit", "Unit", Unit::None, "Of its values",
        [](const Distribution* row) {
          return row->unit == Unit::None ? "number" : idOf(row->unit);
        }).only({Json}),
      figure("accumulator", "Sum", "The sum of all samples", reported(&Distribution::accumulator)),
      C("total_samples", "Samples", Unit::Count, "The number of samples", &Distribution::totalSamples),
      figure("p50", "p50", "The median", [](const Distribution* row) { return row->valueAt(50); }),
      figure("p99", "p99", "The 99th percentile", [](const Distribution* row) { return row->valueAt(99); }),
      figure("mean", "Mean", "The mean", reported(&Distribution::mean)).only({Json}),
      figure("stddev", "Dev.", "The standard deviation", reported(&Distribution::deviation)).only({Json}),
      figure("min", "Min", "The lowest sample", reported(&Distribution::min)).only({Json}),
      figure("max", "Max", "The highest sample", reported(&Distribution::max)).only({Json}),
  };
  return columnsIn(output, std::move(columns), nameLastIn(output));
}

Columns<const Counter*> counterColumns(Output output) {
  using C = TableColumn<const Counter*>;
  return columnsIn<const Counter*>(output,
                                   {
                                       C("name", "Counter", Unit::None, "The counter", &Counter::name),
                                       C("value", "Value", Unit::Count, "Its last value", &Counter::value),
                                   },
                                   nameLastIn(output));
}

Columns<Dump> dumpColumns(Output output) {
  using C = TableColumn<Dump>;
  return columnsIn<Dump>(
      output, {
                  C("step", "Step", Unit::None, "The step after which it was written", &Dump::step),
                  C("restart", "Restart", Unit::None, "Whether values fell, as when another run began", &Dump::restart),
                  C("compiles", "Compiles", Unit::Count, "Since the dump before", &Dump::compiles),
              });
}

Columns<Total> totalColumns(Output output) {
  using C = TableColumn<Total>;
  return columnsIn<Total>(output, {
                                      C("name", "Figure", Unit::None, "A figure of the whole graph", &Total::name),
                                      C("unit", "Unit", Unit::None, "Of its value", &Total::unit),
                                      C("value", "Value", Unit::None, "In that unit", &Total::value),
                                      C("per_execution", "Per execution", Unit::None, "Whether it is of one execution",
                                        &Total::perExecution),
                                  });
}

}  // namespace opscope
