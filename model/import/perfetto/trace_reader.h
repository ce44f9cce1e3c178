#pragma once

#include "model/import/chrome/span_matcher.h"
#include "model/import/perfetto/slices.h"

namespace opscope::perfetto {

// Reads packets in the file's order.
class TraceReader {
 public:
  // `arguments` is null unless the profile is to be inspected.
  TraceReader(ProfileBuilder& builder, std::shared_ptr<SpilledArguments> arguments);

  void add(const Packet& packet);

  // False if there was no event.
  bool finish();

 private:
  // In track_events.cpp.
  void addTrackEvent(const Packet& packet, Ticks time, const Sequence& sequence);
  // In gpu_events.cpp.
  void addRenderStage(std::string_view message, Ticks time, const Sequence& sequence);
  void addGpuCounters(std::string_view message, Ticks time, const Sequence& sequence);
  // In atrace.cpp.
  void addFtrace(std::string_view bundle, Sequence& sequence);
  void addAtrace(std::string_view line, Ticks time, int64_t tid, const Sequence& sequence);
  void closeAtraceSpans();

  Sequence& sequenceOf(uint64_t id);
  void addEnd(Lane& lane, Ticks time);
  void addSample(Lane& lane, Sample sample, uint64_t generation = 0);
  void addStatistics(std::string_view message);

  std::shared_ptr<SpilledArguments> arguments_;
  Assembly assembly_;
  Interner texts_;
  Tracks tracks_;
  SliceMaker slices_;
  Clocks clocks_;
  absl::flat_hash_map<uint64_t, std::unique_ptr<Sequence>> sequences_;
  std::pair<uint64_t, Sequence*> lastSequence_{};
  std::map<int64_t, Sequence::GpuCounters> gpuCounters_;  // By GPU, where they are not interned.
  SliceEvent event_;                                      // Kept for its room.
  std::vector<chrome::SpanMark> spanMarks_;
  int64_t unreadable_ = 0;
  int64_t unknown_ = 0;
  bool hasSamples_ = false;
  bool bufferWasFull_ = false;
  bool hasUnixTimes_ = false;
};

}  // namespace opscope::perfetto
