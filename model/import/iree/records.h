#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

// The layouts of a profile bundle, format 1: for each kind of record its fixed size, and the fields that we read.
namespace opscope::iree {

static_assert(std::endian::native == std::endian::little);

inline constexpr uint32_t kNoOrdinal = UINT32_MAX;

template <typename Value>
struct Field {
  size_t offset;
};
using U16 = Field<uint16_t>;
using U32 = Field<uint32_t>;
using U64 = Field<uint64_t>;
using I64 = Field<int64_t>;

// Nothing in a bundle is aligned, so fields are copied out. The bytes must cover the fixed size of the record's kind.
struct Record {
  std::string_view bytes;
  uint64_t offset = 0;  // In the file.

  template <typename Value>
  Value operator[](Field<Value> field) const {
    Value value;
    std::memcpy(&value, bytes.data() + field.offset, sizeof value);
    return value;
  }
  bool hasBit(U32 flags, unsigned bit) const { return (((*this)[flags] >> bit) & 1U) != 0; }
  // As much of it as is there.
  std::string_view text(size_t at, size_t length) const { return bytes.substr(std::min(at, bytes.size()), length); }
};

inline constexpr U32 kRecordLength{0};

// Of queue, queue-device and host-execution events.
enum class Operation : uint8_t {
  None,
  Barrier,
  Dispatch,
  Execute,
  Copy,
  Fill,
  Update,
  Read,
  Write,
  Alloca,
  Dealloca,
  HostCall
};

namespace file_header {
inline constexpr size_t kSize = 24;
inline constexpr U16 kMajor{4};
inline constexpr U32 kHeaderLength{8}, kFlags{12};
inline constexpr U64 kFileLength{16};
}  // namespace file_header

namespace frame_header {
inline constexpr size_t kSize = 104;
inline constexpr U64 kLength{0}, kPayloadLength{8}, kSession{16}, kChunkFlags{80}, kDropped{88};
inline constexpr U32 kHeaderLength{56}, kTypeLength{60}, kNameLength{64}, kDevice{68}, kQueue{72}, kStatus{96};
inline constexpr U16 kFrameType{100}, kFlags{102};
}  // namespace frame_header

namespace device {
inline constexpr size_t kSize = 32;
inline constexpr U32 kOrdinal{8};
}  // namespace device

namespace function {
inline constexpr size_t kSize = 64;
inline constexpr U64 kExecutable{8};
inline constexpr U32 kOrdinal{16}, kNameLength{44};
}  // namespace function

namespace correlation {
inline constexpr size_t kSize = 72;
inline constexpr U32 kFlags{4}, kDevice{8};
inline constexpr U64 kTick{24}, kDriverNs{32};
inline constexpr I64 kHostBegin{56}, kHostEnd{64};
inline constexpr unsigned kHasTick = 0, kHasDriverTime = 1, kHasHostTime = 3, kUnaligned = 4;
}  // namespace correlation

// Its device and queue are only in the frame's header.
namespace dispatch {
inline constexpr size_t kSize = 88;
inline constexpr U64 kEvent{8}, kSubmission{16}, kCommandBuffer{24}, kExecutable{32}, kStart{72}, kEnd{80};
inline constexpr U32 kCommand{40}, kFunction{44}, kWorkgroups{48}, kWorkgroupSize{60};
}  // namespace dispatch

namespace queue_event {
inline constexpr size_t kSize = 104;
inline constexpr U32 kType{4}, kWaitStrategy{12}, kDevice{64}, kQueue{68}, kWaits{72}, kSignals{76}, kOperations{84};
inline constexpr U64 kSubmission{32}, kCommandBuffer{40}, kBytes{88};
inline constexpr I64 kSubmit{24}, kReady{96};
}  // namespace queue_event

namespace device_event {
inline constexpr size_t kSize = 96;
inline constexpr U32 kType{4}, kDevice{64}, kQueue{68}, kOperations{72};
inline constexpr U64 kSubmission{24}, kCommandBuffer{32}, kBytes{56}, kStart{80}, kEnd{88};
}  // namespace device_event

namespace host_span {
inline constexpr size_t kSize = 152;
inline constexpr U32 kType{4}, kFlags{8}, kStatus{12}, kDevice{64}, kQueue{68}, kCommand{72}, kFunction{76},
    kWorkgroups{80}, kWorkgroupSize{92};
inline constexpr U64 kSubmission{24}, kCommandBuffer{32}, kExecutable{40}, kBytes{120}, kTiles{128};
inline constexpr I64 kStart{104}, kEnd{112}, kTileSum{136};
inline constexpr unsigned kFromCommandBuffer = 0;
}  // namespace host_span

namespace region {
inline constexpr size_t kSize = 248;
inline constexpr U64 kSubmission{16}, kCommandBuffer{24};
inline constexpr U32 kDevice{40}, kQueue{44}, kIndex{56}, kCommands{60}, kTiles{64}, kWorkers{216};
inline constexpr I64 kStart{184}, kEnd{192};
}  // namespace region

namespace memory_event {
inline constexpr size_t kSize = 160;
inline constexpr U32 kType{4}, kFlags{8}, kDevice{64};
inline constexpr U64 kAllocation{32}, kLength{104};
inline constexpr I64 kTime{24};
inline constexpr unsigned kHoldsReservation = 3;
}  // namespace memory_event

namespace counter {
inline constexpr size_t kSize = 48;
inline constexpr U32 kUnit{8}, kDevice{12}, kOrdinal{24}, kFirstValue{28}, kValueCount{32}, kBlockLength{36},
    kNameLength{40}, kDescriptionLength{44};
inline constexpr U64 kSet{16};
}  // namespace counter

namespace counter_sample {
inline constexpr size_t kSize = 112;
inline constexpr U32 kFlags{4}, kScope{8}, kFunction{92}, kDevice{96}, kQueue{100}, kValueCount{104};
inline constexpr U64 kSet{24}, kDispatch{32}, kExecutable{56}, kEnd{80};
inline constexpr unsigned kHasDispatch = 0, kHasTicks = 2;
inline constexpr uint32_t kOfTimeRange = 3;
}  // namespace counter_sample

namespace metric_source {
inline constexpr size_t kSize = 40;
inline constexpr U64 kId{8};
inline constexpr U32 kNameLength{36};
}  // namespace metric_source

namespace metric_descriptor {
inline constexpr size_t kSize = 48;
inline constexpr U64 kSource{8}, kMetric{16};
inline constexpr U32 kUnit{24}, kValueKind{28}, kSemantic{32}, kPlotHint{36}, kNameLength{40}, kDescriptionLength{44};
}  // namespace metric_descriptor

namespace metric_sample {
inline constexpr size_t kSize = 64;
inline constexpr U64 kSource{16};
inline constexpr I64 kHostBegin{24}, kHostEnd{32};
inline constexpr U32 kDevice{56}, kValueCount{60};
}  // namespace metric_sample

namespace metric_value {
inline constexpr size_t kSize = 24;
inline constexpr U64 kMetric{0}, kBits{8};
}  // namespace metric_value

}  // namespace opscope::iree
