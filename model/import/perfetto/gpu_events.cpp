#include <fmt/format.h>

#include "model/import/perfetto/trace_reader.h"
#include "model/text/strings.h"

namespace opscope::perfetto {
namespace {

// Kineto's for the stages that PyTorch writes. What else a driver puts on a queue is work too.
std::string_view categoryOfStage(std::string_view stage) {
  if (stage == "Memcpy") return "gpu_memcpy";
  if (stage == "Memset") return "gpu_memset";
  return stage == "Annotation" ? "gpu_user_annotation" : "kernel";
}

Annotation extraOf(std::string_view message, Interner& texts) {
  Annotation extra{.text = ""};
  forEachField(message, [&](const WireField& field) {
    if (field.isBytes(1)) extra.name = texts.intern(field.bytes);
    if (field.isBytes(2)) extra.text = field.bytes;
  });
  return extra;
}

// "[1, 2, 3]" from the fields x, y and z.
std::string extentOf(std::string_view message) {
  std::array<uint64_t, 3> sizes = {1, 1, 1};
  forEachField(message, [&](const WireField& field) {
    if (field.number <= sizes.size()) sizes[field.number - 1] = field.value;
  });
  return fmt::format("[{}, {}, {}]", sizes[0], sizes[1], sizes[2]);
}

}  // namespace

void TraceReader::addRenderStage(std::string_view message, Ticks time, const Sequence& sequence) {
  uint64_t length = 0;
  int64_t gpu = 0;
  TextId queue = 0;
  TextId stage = 0;
  std::string_view launch;
  event_.clear();
  forEachField(message, [&](const WireField& field) {
    if (field.isVarint(1)) event_.gpuEvents.push_back(field.value);
    if (field.isVarint(2)) length = field.value;
    if (field.isBytes(6)) event_.annotations.push_back(extraOf(field.bytes, texts_));
    if (field.isVarint(11)) gpu = field.signedValue();
    if (field.isVarint(13)) queue = sequence.textOf(Sequence::kGpuNames, field.value);
    if (field.isVarint(14)) stage = sequence.textOf(Sequence::kGpuNames, field.value);
    if (field.isVarint(20)) event_.name = sequence.textOf(Sequence::kEventNames, field.value);
    if (field.isBytes(21) && arguments_) launch = field.bytes;
  });
  if (length > static_cast<uint64_t>(kMostTicks)) return assembly_.noteUnusable();
  std::array<std::string, 2> extents;
  forEachField(launch, [&](const WireField& field) {
    if (field.number > extents.size() || !extents[field.number - 1].empty()) return;
    event_.annotations.push_back({.name = texts_.intern(field.number == 1 ? "grid" : "block"),
                                  .text = extents[field.number - 1] = extentOf(field.bytes)});
  });
  event_.kind = SliceEvent::Kind::Whole;
  event_.start = time;
  event_.end = time + static_cast<Ticks>(length);
  event_.category = texts_.intern(categoryOfStage(texts_[stage]));
  if (event_.name == 0) event_.name = stage;

  Lane& lane = tracks_.lane(Tracks::Kind::GpuQueue, queue, gpu);
  if (!lane.gpu) lane.name = validUtf8(afterLast(texts_[queue], "] "));  // "[07] stream 7"
  lane.gpu = gpu;
  slices_.add(event_, lane, sequence);
}

void TraceReader::addGpuCounters(std::string_view message, Ticks time, const Sequence& sequence) {
  int64_t gpu = 0;
  std::string_view descriptor;
  const Sequence::GpuCounters* counters = nullptr;
  forEachField(message, [&](const WireField& field) {
    if (field.isBytes(1)) descriptor = field.bytes;
    if (field.isVarint(3)) gpu = field.signedValue();
    if (field.isVarint(4) && sequence.gpuCounters.contains(field.value))
      counters = &sequence.gpuCounters.at(field.value);
  });
  if (counters == nullptr) {
    Sequence::GpuCounters& own = gpuCounters_[gpu];
    own.gpu = gpu;
    readCounterNames(descriptor, texts_, own);
    counters = &own;
  }
  forEachField(message, [&](const WireField& counter) {
    if (!counter.isBytes(2)) return;
    uint64_t id = 0;
    double value = 0;
    forEachField(counter.bytes, [&](const WireField& field) {
      if (field.isVarint(1)) id = field.value;
      if (field.isVarint(2)) value = static_cast<double>(field.signedValue());
      if (field.number == 3) value = field.realValue();
    });
    const auto name = counters->names.find(id);
    if (name == counters->names.end()) return;
    Lane& lane = tracks_.lane(Tracks::Kind::GpuCounter, name->second, counters->gpu);
    if (!lane.gpu) lane.name = validUtf8(texts_[name->second]);
    lane.gpu = counters->gpu;
    addSample(lane, {time, value});
  });
}

}  // namespace opscope::perfetto
