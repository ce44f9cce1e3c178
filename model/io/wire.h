#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

#include "model/io/file.h"

// Protobuf's wire format, read with 64-bit offsets: protobuf's own parser stops at 2 GiB, and builds a message for
// every event.
namespace opscope {

enum class WireType : uint8_t { Varint = 0, Fixed64 = 1, Bytes = 2, Fixed32 = 5 };

struct WireField {
  uint32_t number = 0;
  WireType type = WireType::Varint;
  uint64_t value = 0;  // For Bytes, the length.
  std::string_view bytes;

  bool isBytes(int wanted) const { return type == WireType::Bytes && number == static_cast<uint32_t>(wanted); }
  bool isVarint(int wanted) const { return type == WireType::Varint && number == static_cast<uint32_t>(wanted); }
  int64_t signedValue() const { return static_cast<int64_t>(value); }
  double realValue() const { return std::bit_cast<double>(value); }
};

// The fields of a message in memory.
class WireReader {
 public:
  explicit WireReader(std::string_view message) : at_(message.data()), end_(message.data() + message.size()) {}

  // False at the end, and at damage.
  bool next(WireField& field) {
    if (at_ == end_) return false;
    if (!nextHeader(field)) return fail();
    if (field.type != WireType::Bytes) return true;
    if (field.value > left()) return fail();
    field.bytes = {at_, field.value};
    at_ += field.value;
    return true;
  }

  // The same for a message that may be cut short: a Bytes field that runs past it is cut to fit.
  bool nextOrRest(WireField& field) {
    if (at_ == end_) return false;
    if (!nextHeader(field)) return fail();
    if (field.type != WireType::Bytes) return true;
    damaged_ = field.value > left();
    field.bytes = {at_, damaged_ ? left() : field.value};
    at_ += field.bytes.size();
    return true;
  }

  // These take the next field only if it is whole and is this one, below 16. They are quicker than next(), for messages
  // that come by the million with their fields in order.
  [[gnu::always_inline]] bool takeVarint(int number, uint64_t& value) { return take(number << 3, value); }
  [[gnu::always_inline]] bool takeBytes(int number, std::string_view& bytes) {
    WireReader ahead = *this;
    uint64_t length = 0;
    if (!ahead.take((number << 3) | static_cast<int>(WireType::Bytes), length) || length > ahead.left()) return false;
    bytes = {ahead.at_, length};
    at_ = ahead.at_ + length;
    return true;
  }

  // The next of the varints that are packed into a field.
  bool nextVarint(uint64_t& value) { return at_ != end_ && varint(value); }

  // All of a field but the content of a Bytes field.
  bool nextHeader(WireField& field) {
    uint64_t tag = 0;
    if (!varint(tag) || tag < 8 || tag > UINT32_MAX) return false;
    field.number = static_cast<uint32_t>(tag >> 3);
    field.type = static_cast<WireType>(tag & 7);
    if (field.type == WireType::Varint || field.type == WireType::Bytes) return varint(field.value);
    const size_t size = field.type == WireType::Fixed64 ? 8 : 4;
    if ((field.type != WireType::Fixed64 && field.type != WireType::Fixed32) || left() < size) return false;
    field.value = 0;
    std::memcpy(&field.value, at_, size);
    at_ += size;
    return true;
  }

  size_t left() const { return static_cast<size_t>(end_ - at_); }
  bool damaged() const { return damaged_; }

 private:
  [[gnu::always_inline]] bool take(int tag, uint64_t& value) {
    if (at_ == end_ || *at_ != tag) return false;
    WireReader ahead = *this;
    ++ahead.at_;
    if (!ahead.shortVarint(value) && !ahead.varint(value)) return false;
    at_ = ahead.at_;
    return true;
  }
  [[gnu::always_inline]] bool varint(uint64_t& value) {
    if (at_ != end_ && static_cast<signed char>(*at_) >= 0) {
      value = static_cast<unsigned char>(*at_++);
      return true;
    }
    value = 0;
    for (unsigned shift = 0; at_ != end_ && shift < 64; shift += 7) {
      const auto byte = static_cast<unsigned char>(*at_++);
      value |= uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return true;
    }
    return false;
  }
  // Two to eight bytes without a branch on their number, which in times is hard to predict.
  [[gnu::always_inline]] bool shortVarint(uint64_t& value) {
    if (left() < sizeof(value) || static_cast<signed char>(*at_) >= 0) return false;
    std::memcpy(&value, at_, sizeof(value));
    const uint64_t lastBytes = ~value & 0x8080808080808080;
    if (lastBytes == 0) return false;
    at_ += (std::countr_zero(lastBytes) + 1) / 8;
    value &= lastBytes ^ (lastBytes - 1);
    value = (value & 0x007F007F007F007F) | ((value & 0x7F007F007F007F00) >> 1);
    value = (value & 0x00003FFF00003FFF) | ((value & 0x3FFF00003FFF0000) >> 2);
    value = (value & 0x000000000FFFFFFF) | ((value & 0x0FFFFFFF00000000) >> 4);
    return true;
  }
  bool fail() {
    damaged_ = true;
    return false;
  }

  const char* at_;
  const char* end_;
  bool damaged_ = false;
};

// Calls `visit` for each field. False if the message is damaged.
template <typename Visit>
bool forEachField(std::string_view message, Visit visit) {
  WireReader reader(message);
  for (WireField field; reader.next(field); field.bytes = {}) visit(field);
  return !reader.damaged();
}

// Calls `visit` for each number in one field of a repeated kind, whether that is packed or not.
template <typename Visit>
void forEachNumber(const WireField& field, WireType type, Visit visit) {
  if (field.type != WireType::Bytes) {
    visit(field.value);
    return;
  }
  uint64_t number = 0;
  if (type == WireType::Varint) {
    for (WireReader packed(field.bytes); packed.nextVarint(number);) visit(number);
    return;
  }
  for (size_t at = 0; at + sizeof(number) <= field.bytes.size(); at += sizeof(number)) {
    std::memcpy(&number, field.bytes.data() + at, sizeof(number));
    visit(number);
  }
}

struct Extent {
  uint64_t begin = 0;
  uint64_t end = 0;

  uint64_t size() const { return end - begin; }
};

// The fields of a message in a file, seen through a window. The content of a field is read only if asked for.
class FileWireReader {
 public:
  FileWireReader(const File& file, Extent message, size_t windowBytes)
      : file_(file), next_(message.begin), end_(message.end), windowBytes_(windowBytes) {}

  // False at the end, and at damage. A Bytes field that runs past the message is the last one, and is cut to fit.
  bool next(WireField& field);

  // The next field if it is this one, below 16, and lies in the window. It is quicker than next().
  [[gnu::always_inline]] bool takeBytes(int number, std::string_view& bytes) {
    const uint64_t windowEnd = std::min(windowBegin_ + window_.size(), end_);
    if (next_ < windowBegin_ || next_ >= windowEnd || damaged_) return false;
    WireReader ahead({&window_[next_ - windowBegin_], windowEnd - next_});
    if (!ahead.takeBytes(number, bytes)) return false;
    fieldOffset_ = std::exchange(next_, windowEnd - ahead.left());
    content_ = {next_ - bytes.size(), next_};
    return true;
  }

  // Of the last field.
  uint64_t fieldOffset() const { return fieldOffset_; }
  Extent extent() const { return content_; }
  std::string_view content() { return view(content_); }

  bool damaged() const { return damaged_; }

 private:
  // Shorter than asked for only if the file is.
  std::string_view view(Extent extent) {
    if (extent.begin < windowBegin_ || extent.end > windowBegin_ + window_.size()) slideTo(extent);
    return std::string_view(window_).substr(extent.begin - windowBegin_, extent.size());
  }
  void slideTo(Extent extent);

  const File& file_;
  uint64_t next_;
  uint64_t end_;
  size_t windowBytes_;
  std::string window_;
  uint64_t windowBegin_ = 0;
  uint64_t fieldOffset_ = 0;
  Extent content_;
  bool damaged_ = false;
};

inline bool FileWireReader::next(WireField& field) {
  constexpr uint64_t kLongestHeader = 20;
  if (next_ >= end_ || damaged_) return false;
  fieldOffset_ = next_;
  const std::string_view bytes = view({next_, std::min(end_, next_ + kLongestHeader)});
  WireReader header(bytes);
  if (!header.nextHeader(field)) {
    damaged_ = true;
    return false;
  }
  next_ += bytes.size() - header.left();
  const uint64_t length = field.type == WireType::Bytes ? field.value : 0;
  damaged_ = damaged_ || length > end_ - next_;
  content_ = {next_, damaged_ ? end_ : next_ + length};
  next_ = content_.end;
  return true;
}

}  // namespace opscope
