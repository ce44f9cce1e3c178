#include "model/sql/guide.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <set>

#include "model/analysis/query/arguments.h"
#include "model/text/quoting.h"
#include "model/text/strings.h"

namespace opscope::sql {

std::span<const Entry> examples() {
  static constexpr auto kExamples = std::to_array<Entry>({
      {"Which ops take the most time?",
       "select short_name(name) as op, section, count, self_ns, p50_ns, p99_ns\nfrom ops\nwhere section in ('device', "
       "'host')\norder by self_ns desc"},
      {"Which calls are the longest?",
       "select id, short_name(name) as op, step, duration_ns, self_ns\nfrom slices\nwhere section in ('device', "
       "'host')\norder by self_ns desc\nlimit 100"},
      {"Which ops vary the most from call to call?",
       "select short_name(name) as op, count(*) as calls, median(duration_ns) as median_ns,\n       "
       "percentile(duration_ns, 99) as p99_ns\nfrom slices\nwhere section in ('device', 'host')\ngroup by name having "
       "calls >= 10\norder by p99_ns - median_ns desc"},
      {"Which kernels have too few blocks to fill a GPU?",
       "select short_name(name) as kernel, blocks(id) as blocks, count(*) as calls, sum(duration_ns) as total_ns\nfrom "
       "slices\nwhere section = 'device' and blocks(id) < 100\ngroup by name, blocks\norder by total_ns desc"},
      {"Which kernels use the most registers?",
       "select short_name(name) as kernel, sum(duration_ns) as total_ns,\n       max(coalesce(arg(id, 'registers per "
       "thread'), arg(id, 'registersPerThread'))) as registers\nfrom slices\nwhere section = 'device'\ngroup by name "
       "having registers is not null\norder by registers desc"},
      {"Which operators launch the most tiny kernels?",
       "select operator, count(*) as kernels, sum(duration_ns) as total_ns\nfrom slices\nwhere section = 'device' and "
       "duration_ns < 10000\ngroup by operator\norder by kernels desc"},
      {"Which kernels waited longest after their launch?",
       "select work.id, short_name(work.name) as kernel, work.start_ns - call.end_ns as queued_ns\nfrom slices work "
       "join slices call on call.id = work.launch\nwhere work.section = 'device'\norder by queued_ns desc\nlimit 100"},
      {"Where are the longest gaps on a stream?",
       "select id, short_name(name) as after_the_gap, track,\n       start_ns - lag(end_ns) over (partition by track "
       "order by start_ns) as gap_ns\nfrom slices\nwhere section = 'device'\norder by gap_ns desc\nlimit 100"},
      {"Who makes the host wait for the device?",
       "select name, operator, source, count(*) as calls, sum(duration_ns) as total_ns\nfrom slices\nwhere matches(id, "
       "'is:sync side:host')\ngroup by name, operator, source\norder by total_ns desc"},
      {"How fast are the copies?",
       "select name, count(*) as copies, sum(arg(id, 'bytes')) as bytes,\n       round(1.0 * sum(arg(id, 'bytes')) / "
       "sum(duration_ns), 2) as gb_per_second\nfrom slices\nwhere section = 'device' and arg(id, 'bytes') > 0\ngroup "
       "by name\norder by bytes desc"},
      {"How does each step's device time divide?",
       "select step, rank, class, sum(self_ns) as self_ns\nfrom slices\nwhere section = 'device' and step is not "
       "null\ngroup by step, rank, class\norder by step, rank, self_ns desc"},
      {"Which memory is never freed?",
       "select memory, site, count(*) as allocations, sum(bytes) as bytes\nfrom allocations\nwhere not freed\ngroup by "
       "memory, site\norder by bytes desc"},
  });
  return kExamples;
}

std::span<const Entry> functionDocs() {
  static constexpr auto kFunctions = std::to_array<Entry>({
      {"arg(id, key)", "A slice's argument: a number, a text, JSON text for a list, or null"},
      {"blocks(id)", "The product of a kernel's grid"},
      {"threads(id)", "The product of its block"},
      {"matches(id, search)", "Whether the slice matches the terms of a search"},
      {"short_name(name)", "A name as the window shows it"},
      {"regexp(pattern, text)", "Also as `text regexp pattern`: whether an RE2 expression is found in it"},
      {"percentile(x, percent)", "Of a group, by nearest rank"},
      {"median(x)", "Of a group; between two values if their number is even"},
  });
  return kFunctions;
}

std::string guideText(std::span<const Relation> relations) {
  std::string text;
  for (const Relation& relation : relations) {
    text += fmt::format("{}: {}\n", relation.name, relation.meaning);
    for (const Field& field : relation.fields) text += fmt::format("  {:<27} {}\n", field.name, field.meaning);
    text += '\n';
  }
  text += "Functions, beside SQLite's own\n";
  for (const Entry& function : functionDocs()) text += fmt::format("  {:<27} {}\n", function.title, function.text);
  return text;
}

std::vector<std::string> wordsOf(std::span<const Relation> relations) {
  std::set<std::string> words;
  for (const std::string_view word :
       split("select,distinct,from,join,where,between,like,group by,having,order by,desc,limit,partition "
             "by,count(,sum(,avg(,min(,max(,round(,coalesce(,json_extract(",
             ','))
    words.emplace(word);
  for (const Entry& function : functionDocs()) words.insert(std::string(beforeLast(function.title, "(")) + '(');
  for (const Relation& relation : relations) {
    words.insert(relation.name);
    for (const Field& field : relation.fields) words.insert(field.name);
  }
  return {words.begin(), words.end()};
}

std::string queryForCalls(const Profile& profile, const Scope& scope, EnumSet<Section> sections,
                          std::span<const std::string> arguments) {
  std::string query = "select id, name, track, step, start_ns, duration_ns, self_ns, operator";
  for (const std::string& name : arguments) {
    const std::string value = name.starts_with(kArgumentPrefix)
                                  ? fmt::format("arg(id, {})", sqlQuoted(name.substr(kArgumentPrefix.size())))
                                  : name + "(id)";
    query += fmt::format(",\n       {} as {}", value, sqlQuoted(name, '"'));
  }
  std::vector<std::string> ids;
  for (const Section section : kListedSections) {
    if (sections.contains(section)) ids.push_back(sqlQuoted(idOf(section)));
  }
  query += fmt::format("\nfrom slices\nwhere section in ({})", fmt::join(ids, ", "));
  if (!scope.filter.empty()) query += fmt::format(" and matches(id, {})", sqlQuoted(scope.filter.text()));
  if (!scope.tracks.empty()) query += fmt::format(" and track in ({})", fmt::join(scope.tracks, ", "));
  if (!scope.range) return query + "\norder by start_ns";

  const double from = profile.clock.toNs(scope.range->begin);
  const double to = profile.clock.toNs(scope.range->end);
  std::string inRange = fmt::format(
      "start_ns <= {1:.3f} and end_ns >= {0:.3f} and (duration_ns = 0 or start_ns < {1:.3f} and end_ns > {0:.3f})",
      from, to);
  if (scope.byLaunch && !profile.launches.empty() && sections.contains(Section::DeviceOps)) {
    const auto step = std::ranges::find(profile.steps, *scope.range, &Step::range);
    const std::string launchTime =
        "coalesce((select start_ns from slices call where call.id = slices.launch), start_ns)";
    const std::string launched = step != profile.steps.end()
                                     ? fmt::format("step = {}", step - profile.steps.begin() + 1)
                                     : fmt::format("{0} >= {1:.3f} and {0} < {2:.3f}", launchTime, from, to);
    inRange =
        ids.size() == 1 ? launched : fmt::format("case section when 'device' then {} else {} end", launched, inRange);
  }
  return fmt::format("{}\n  and {}\norder by start_ns", query, inRange);
}

}  // namespace opscope::sql
