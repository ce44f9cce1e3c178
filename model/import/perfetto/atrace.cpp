#include <absl/hash/hash.h>

#include "model/import/perfetto/trace_reader.h"
#include "model/text/strings.h"

namespace opscope::perfetto {

void TraceReader::addFtrace(std::string_view bundle, Sequence& sequence) {
  forEachField(bundle, [&](const WireField& event) {
    if (!event.isBytes(2)) return;
    uint64_t timestamp = 0;
    int64_t tid = 0;
    std::string_view line;
    forEachField(event.bytes, [&](const WireField& field) {
      if (field.isVarint(1)) timestamp = field.value;
      if (field.isVarint(2)) tid = field.signedValue();
      if (field.isBytes(3))
        forEachField(field.bytes, [&](const WireField& print) { line = print.isBytes(2) ? print.bytes : line; });
    });
    if (line.empty()) return;
    const std::optional<Ticks> time = clocks_.timeOf(timestamp, Clocks::kBootTime, sequence.clocks);
    if (!time || !Assembly::isUsable(*time)) return assembly_.noteUnusable();
    addAtrace(trimmed(line), *time, tid, sequence);
  });
}

// "B|pid|name" and "E|pid"; "S|pid|name|cookie" and its "F"; "C|pid|name|value".
void TraceReader::addAtrace(std::string_view line, Ticks time, int64_t tid, const Sequence& sequence) {
  using Kind = Tracks::Kind;
  if (line == "E" || line.starts_with("E|")) return addEnd(tracks_.lane(Kind::AtraceThread, 0, tid), time);
  const size_t bar = line.find('|', 2);
  const auto pid =
      bar != std::string_view::npos && line[1] == '|' ? parseNumber<int64_t>(line.substr(2, bar - 2)) : std::nullopt;
  if (!pid) return;
  const std::string_view text = line.substr(bar + 1);
  const std::string_view name = beforeLast(text, "|");
  if (line[0] == 'B') {
    Lane& lane = tracks_.lane(Kind::AtraceThread, 0, tid);
    lane.pid = pid;
    lane.tid = tid;
    event_.clear();
    event_.kind = SliceEvent::Kind::Begin;
    event_.start = time;
    event_.name = texts_.intern(text);
    slices_.add(event_, lane, sequence);
  } else if (const auto value = parseNumber<double>(afterLast(text, "|")); line[0] == 'C' && value) {
    Lane& lane = tracks_.lane(Kind::AtraceCounter, texts_.intern(name), *pid);
    if (!lane.pid) lane.name = validUtf8(name);
    lane.pid = pid;
    addSample(lane, {time, *value});
  } else if (line[0] == 'F') {
    spanMarks_.push_back({time, absl::HashOf(*pid, text)});
  } else if (line[0] == 'S') {
    Lane& lane = tracks_.lane(Kind::AtraceSpans, 0, *pid);
    lane.pid = pid;
    lane.name = "Async";
    TrackDraft& track = tracks_.draftOf(lane);
    if (assembly_.add(track, {assembly_.ops.inForm(assembly_.ops.of({name}).id, chrome::Form::Async)}, {time, time}))
      spanMarks_.push_back(
          {.time = time, .key = absl::HashOf(*pid, text), .track = &track, .slice = track.lastSlice()});
  }
}

void TraceReader::closeAtraceSpans() {
  chrome::matchSpans(std::move(spanMarks_), [&](const chrome::SpanMark* begin, const chrome::SpanMark* end) {
    if (begin != nullptr && end != nullptr) assembly_.close(*begin->track, begin->slice, end->time);
    if (end == nullptr) assembly_.leaveOpen(*begin->track, begin->slice, true);
  });
}

}  // namespace opscope::perfetto
