#include "model/import/ruy/block_trace.h"

#include "model/base/limits.h"
#include "model/io/lines.h"
#include "model/text/strings.h"

namespace opscope::ruy {
namespace {

constexpr int64_t kMostThreads = 4096;

std::optional<int64_t> headerValue(std::string_view line, std::string_view key) {
  return parseNumber<int64_t>(Line{line}.after(key).value_or(""));
}

// "Execute" of "12:00:01 [rank0]:Execute: 1500".
std::string_view nameOf(std::string_view line) {
  const std::string_view head = beforeLast(line, ": ");
  size_t start = head.size();
  while (!Line{head}.startsWord(start)) --start;
  return head.substr(start);
}

// Nanoseconds, or in older dialects seconds with nine decimals. Nothing if a field is no count.
std::optional<std::vector<int64_t>> fieldsOf(std::string_view text) {
  std::vector<int64_t> fields;
  for (const std::string_view field : split(text, ',')) {
    std::string digits(trimmed(field));
    if (fields.empty() && digits.size() > 10 && digits[digits.size() - 10] == '.') digits.erase(digits.size() - 10, 1);
    const int64_t value = parseNumber<int64_t>(digits).value_or(-1);
    if (value < 0 || value > kMostTicks) return std::nullopt;
    fields.push_back(value);
  }
  return fields;
}

bool addReservation(BlockTrace& trace, ThreadLog& thread, const std::vector<int64_t>& fields) {
  if (fields.size() != (trace.oldDialect ? 7 : 9)) return false;
  const auto ends = std::span(fields).last(4);  // Both begins, then both ends.
  trace.blocks[fields[2]] = {kNoSlice, Tile::Kind::Block, {ends[0], ends[2]}, {ends[1], ends[3]}, fields[2]};
  // A thread reserves its next block just before it starts on the one that it holds.
  if (std::exchange(thread.hasReserved, true) && !trace.oldDialect) thread.blockStarts.push_back(fields[0]);
  return true;
}

bool addPack(const BlockTrace& trace, ThreadLog& thread, Tile::Kind kind, const std::vector<int64_t>& fields) {
  if (fields.size() != (trace.oldDialect ? 3 : 5)) return false;
  if (!trace.oldDialect) {
    thread.packs.push_back({fields[0], kind, {fields[3], fields[4]}});
    return true;
  }
  const auto block = trace.blocks.find(fields[2]);
  if (block == trace.blocks.end()) return false;
  thread.packs.push_back({fields[0], kind, kind == Tile::Kind::RowPanel ? block->second.rows : block->second.columns});
  return true;
}

bool addMoment(BlockTrace& trace, std::string_view name, const std::vector<int64_t>& fields) {
  if (fields.size() == 1 && (name == "Execute" || name == "End")) {
    if (name == "Execute") trace.execute = fields[0];
    trace.ended = name == "End";
    return true;
  }
  if (fields.size() < 2 || fields[1] >= std::ssize(trace.threads)) return false;
  ThreadLog& thread = trace.threads[static_cast<size_t>(fields[1])];
  if (name == "BlockReserved") return addReservation(trace, thread, fields);
  if (name == "BlockPackedLhs") return addPack(trace, thread, Tile::Kind::RowPanel, fields);
  if (name == "BlockPackedRhs") return addPack(trace, thread, Tile::Kind::ColumnPanel, fields);
  if (name == "BlockFinished" && fields.size() == (trace.oldDialect ? 3 : 5)) {
    thread.finishes.push_back({fields[0], fields[2]});
  } else if (name == "BlockComputedCoords") {
    thread.blockStarts.push_back(fields[0]);
  } else if (name == "ThreadStart" || name == "ThreadLoopStart" || name == "ThreadEnd") {
    (name == "ThreadStart" ? thread.start : (name == "ThreadEnd" ? thread.end : thread.loopStart)) = fields[0];
  } else {
    return false;
  }
  return true;
}

void addLine(BlockTrace& trace, std::string_view line, uint64_t offset) {
  constexpr std::string_view kNames =
      " Execute End ThreadStart ThreadLoopStart ThreadEnd BlockReserved BlockComputedCoords BlockPackedLhs "
      "BlockPackedRhs BlockFinished ";
  trace.oldDialect = trace.oldDialect || headerValue(line, "num_blocks:");
  trace.rows = headerValue(line, "rows:").value_or(trace.rows);
  trace.columns = headerValue(line, "cols:").value_or(trace.columns);
  const std::string name(nameOf(line));
  if (!contains(kNames, " " + name + " ")) return;
  const auto fields = fieldsOf(afterLast(line, ": "));
  if (!fields || !addMoment(trace, name, *fields)) return trace.badLines.note(offset);
  trace.latest = std::max(trace.latest, fields->front());
}

}  // namespace

std::optional<int64_t> threadCountOf(std::string_view line) {
  const auto count = headerValue(line, "thread_count:");
  return count && *count >= 1 && *count <= kMostThreads ? count : std::nullopt;
}

std::vector<BlockTrace> readBlockTraces(Input& input) {
  std::vector<BlockTrace> traces;
  size_t allThreads = 0;
  forEachLine(input, [&](const Line& logged) {
    const std::string_view line = logged.text;
    if (const auto threads = threadCountOf(line)) {
      requireAtMost(allThreads += static_cast<size_t>(*threads), limits::kTracks, "threads");
      if (!traces.empty() && traces.back().blocks.empty()) traces.pop_back();
      traces.emplace_back().threads.resize(static_cast<size_t>(*threads));
    } else if (!traces.empty() && !traces.back().ended) {
      // A line that was cut may still parse, with its last number too short. A whole end is later than all else.
      const auto end = nameOf(line) == "End" ? fieldsOf(afterLast(line, " ")) : std::nullopt;
      if (logged.whole || (end && end->size() == 1 && end->front() >= traces.back().latest))
        addLine(traces.back(), line, logged.offset);
    }
  });
  std::erase_if(traces, [](const BlockTrace& trace) { return trace.blocks.empty(); });
  return traces;
}

}  // namespace opscope::ruy
