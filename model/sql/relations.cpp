#include "model/sql/relations.h"

#include <algorithm>
#include <numeric>

#include "model/base/memo.h"
#include "model/tables/op_columns.h"
#include "model/tables/summary_columns.h"

namespace opscope::sql {
namespace {

using enum CellType;
using Sharing = Field::Sharing;

template <typename Row, typename Rows>
Relation listing(const char* name, const char* meaning, Columns<Row> columns, const Rows& rows) {
  Table table = tableFrom(std::move(columns), [rows](const auto& add) { std::ranges::for_each(rows(), add); });
  return relationOf(name, meaning, table.columns, std::move(table.forEachRow));
}

template <typename Row, typename Get>
Columns<Row> withId(Columns<Row> columns, const char* meaning, Get get) {
  columns.insert(columns.begin(), TableColumn<Row>("id", "Id", Unit::None, meaning, get));
  return columns;
}

Relation opsOf(const Profile& profile) {
  const auto numberOfOp = [&profile](const OpRow& row) { return profile.identityOf(row.op); };
  return listing("ops", "The statistics of each op, in all sections",
                 withId(opColumns(Output::Json, profile, {}), "As slices.op has it", numberOfOp), [&profile] {
                   OpRequest request{.withLaunched = true};
                   for (const Section section : kListedSections) request.sections.insert(section);
                   return opStatistics(profile, {}, request);
                 });
}

Relation tracksOf(const Profile& profile) {
  using C = TableColumn<TrackId>;
  const auto groupOf = [&profile](TrackId track) -> const TrackGroup& {
    return profile.groups[profile.tracks[track].group];
  };
  return listing<TrackId>(
      "tracks", "The threads and streams, in the timeline's order",
      {C("id", "Id", Unit::None, "Its number, from 0", [](TrackId track) { return track; }),
       C("name", "Name", Unit::None, "The thread or stream",
         [&profile](TrackId track) { return profile.tracks[track].name; }),
       C("process", "Process", Unit::None, "Its process or device", [=](TrackId track) { return groupOf(track).name; }),
       C("side", "Side", Unit::None, "host or device", [=](TrackId track) { return groupOf(track).side; }),
       C("rank", "Rank", Unit::None, "In a job of several processes",
         [=, &profile](TrackId track) { return groupOf(track).rank ? groupOf(track).rank : profile.rank; }),
       C("slices", "Slices", Unit::Count, "How many it has",
         [&profile](TrackId track) { return profile.tracks[track].slices.size(); })},
      [&profile] {
        std::vector<TrackId> tracks(profile.tracks.size());
        std::iota(tracks.begin(), tracks.end(), 0);
        return tracks;
      });
}

// Numbers the items of several lists through.
class Parts {
 public:
  void add(size_t size) { starts_.push_back(starts_.back() + size); }
  size_t size() const { return starts_.back(); }

  // `get` takes a list's number and a place in it.
  template <typename Get>
  std::function<Field::Reader()> reading(Get get) const {
    return sql::reading([starts = starts_, get](RowId row) {
      const auto part = static_cast<size_t>(std::ranges::upper_bound(starts, row) - starts.begin()) - 1;
      return get(part, row - starts[part]);
    });
  }

 private:
  std::vector<size_t> starts_ = {0};
};

Relation edgesOf(const Profile& profile) {
  static constexpr std::array<std::string_view, 4> kKinds = {"launch", "flow", "wait", "gradient"};
  const std::array lists = {&profile.launches, &profile.flows, &profile.awaits, &profile.gradients};
  Parts parts;
  for (const Edges* list : lists) parts.add(list->size());
  const auto endOf = [&](SliceId Edge::* end) {
    return parts.reading(
        [=](size_t list, size_t at) { return int64_t{lists[list]->begin()[static_cast<ptrdiff_t>(at)].*end}; });
  };
  return {"edges",
          "What one slice caused or handed to another",
          [size = parts.size()] { return size; },
          {{"kind", Text,
            "launch; flow, as recorded; wait, from an event's record to a wait for it; or gradient, from a forward op "
            "to its node",
            parts.reading([](size_t list, size_t /*at*/) { return kKinds[list]; })},
           {"from_id", Integer, "The slice that it leads from", endOf(&Edge::from), Sharing::Few, true},
           {"to_id", Integer, "The slice that it leads to", endOf(&Edge::to), Sharing::Few, true}}};
}

Relation samplesOf(const Profile& profile) {
  Parts parts;
  for (const Series& series : profile.series) parts.add(series.samples.size());
  const auto of = [&](auto get) {
    return parts.reading(
        [&profile, get](size_t series, size_t at) { return get(profile, profile.series[series], at); });
  };
  using P = const Profile&;
  using S = const Series&;
  return {"samples",
          "The values of counters and metrics over time",
          [size = parts.size()] { return size; },
          {{"name", Text, "The series", of([](P, S series, size_t) { return std::string_view(series.name); })},
           {"process", Text, "Its process or device", of([](P whole, S series, size_t) {
              return series.group < whole.groups.size() ? textOrNull(whole.groups[series.group].name) : Value();
            })},
           {"unit", Text, "Of its values", of([](P, S series, size_t) { return idOf(series.unit); })},
           {"time_ns", typeOfTimes(profile.clock), "From the profile's start; null where the file has no time axis",
            of([](P whole, S series, size_t at) {
              return whole.hasTimeAxis() ? nsOf(series.samples[at].time, whole.clock) : Value();
            })},
           {"value", Number, "As recorded", of([](P, S series, size_t at) { return series.samples[at].value; })}}};
}

Relation allocationsOf(const Profile& profile) {
  Parts parts;
  for (const Heap& heap : profile.heaps) parts.add(heap.allocations.size());
  const auto of = [&](auto get) {
    return parts.reading([&profile, get](size_t heap, size_t at) {
      return get(profile.heaps[heap], profile.heaps[heap].allocations[at]);
    });
  };
  using H = const Heap&;
  using A = const Allocation&;
  const auto timeOf = [&](Moment Allocation::* moment) {
    return of([moment, clock = profile.clock](H heap, A one) {
      return heap.times.empty() || one.*moment == 0 || one.*moment == kForever ? Value()
                                                                               : nsOf(heap.timeOf(one.*moment), clock);
    });
  };
  const auto ownerOf = [&](uint32_t Stacks::Node::* name) {
    return of([name](H heap, A one) { return textOrNull(heap.stacks->names[heap.stacks->nodes[one.stack].*name]); });
  };
  const CellType time = typeOfTimes(profile.clock);
  return {
      "allocations",
      "Each block of memory that an allocator handed out",
      [size = parts.size()] { return size; },
      {{"memory", Text, "The allocator", of([](H heap, A) { return std::string_view(heap.name); })},
       {"address", Integer, "Where it lies",
        of([](H, A one) { return one.address == 0 ? Value() : static_cast<int64_t>(one.address); }), Sharing::Few},
       {"bytes", Integer, "That were asked for", of([](H, A one) { return one.bytes; })},
       {"start_ns", time, "When it was made; null if before the recording, or not known", timeOf(&Allocation::from)},
       {"end_ns", time, "When it was freed; null if never, or not known", timeOf(&Allocation::until)},
       {"freed", Integer, "Whether it was freed within the recording",
        of([](H, A one) { return int64_t{one.until == kForever ? 0 : 1}; })},
       {"site", Text, "Who asked for it", ownerOf(&Stacks::Node::site)},
       {"module", Text, "The module that did", ownerOf(&Stacks::Node::module)},
       {"slice", Integer, "The innermost slice around it on its thread",
        of([](H, A one) { return sliceOrNull(one.slice); }), Sharing::Few, true},
       {"estimated", Integer, "Whether frees were matched by size, for want of addresses",
        of([](H heap, A) { return int64_t{heap.estimated ? 1 : 0}; })}}};
}

}  // namespace

std::vector<Relation> relationsOf(const Capture& capture) {
  const Profile& profile = *capture;
  const auto summary = [capture, memo = std::make_shared<Memo<Summary>>()] {
    return memo->of({}, [&] { return summarise(capture); });
  };
  const auto numberOfStep = [&profile](const StepTimes& row) { return row.step - profile.steps.data() + 1; };
  return {slicesOf(profile),
          opsOf(profile),
          listing("steps", "The steps of training or serving",
                  withId(stepColumns(Output::Json, profile, true), "Its number, from 1", numberOfStep),
                  [summary] { return summary()->steps.steps; }),
          tracksOf(profile),
          edgesOf(profile),
          listing("collectives", "Communication, by kind and process group", collectiveColumns(Output::Json),
                  [summary] { return summary()->collectives; }),
          samplesOf(profile),
          allocationsOf(profile)};
}

}  // namespace opscope::sql
