
#include <isa-l/igzip_lib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <new>

#include "model/io/decoder.h"

namespace opscope {
namespace {

class Gzip final : public Decoder {
 public:
  explicit Gzip(bool zlib = false) : zlib_(zlib) { restart(); }

  std::string_view name() const override { return "gzip"; }
  bool complete() const override { return state_.block_state == ISAL_BLOCK_FINISH; }

  bool decode(std::span<char>& input, std::span<char>& output) override {
    if (complete()) {
      // Tape and block devices pad with zeros, which gzip itself ignores.
      while (!input.empty() && input.front() == 0) input = input.subspan(1);
      if (input.empty()) return true;
      restart();
    }
    constexpr size_t kMostAtOnce = size_t{1} << 30;
    const size_t offered = std::min(input.size(), kMostAtOnce);
    const size_t room = std::min(output.size(), kMostAtOnce);
    state_.next_in = reinterpret_cast<uint8_t*>(input.data());
    state_.avail_in = static_cast<uint32_t>(offered);
    state_.next_out = reinterpret_cast<uint8_t*>(output.data());
    state_.avail_out = static_cast<uint32_t>(room);
    const bool sound = inflate();
    input = input.subspan(offered - state_.avail_in);
    output = output.subspan(room - std::min<size_t>(state_.avail_out, room));
    return sound;
  }

 private:
  void restart() {
    isal_inflate_init(&state_);
    state_.crc_flag = zlib_ ? ISAL_ZLIB : ISAL_GZIP;
    header_ = {};
    inHeader_ = !zlib_;
  }

  bool inflate() {
    // isal_inflate would read the header too, but forgets its flags and checksum from one call to the next.
    if (inHeader_) {
      const int result = isal_read_gzip_header(&state_, &header_);
      if (result != ISAL_DECOMP_OK) return result == ISAL_END_INPUT;
      inHeader_ = false;
    }
    return isal_inflate(&state_) == ISAL_DECOMP_OK;
  }

  bool zlib_;  // The same deflate, in a shorter wrapper.
  inflate_state state_{};
  isal_gzip_header header_{};
  bool inHeader_ = true;
};

class Zstd final : public Decoder {
 public:
  Zstd() {
    if (!context_) throw std::bad_alloc();
    constexpr int kLongestWindowLog = 31;  // What `zstd --long=31` writes.
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, kLongestWindowLog);
  }

  std::string_view name() const override { return "zstd"; }
  bool complete() const override { return complete_; }

  bool decode(std::span<char>& input, std::span<char>& output) override {
    if (complete_ && input.empty()) return true;
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{output.data(), output.size(), 0};
    const size_t result = ZSTD_decompressStream(context_.get(), &to, &from);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    input = input.subspan(from.pos);
    output = output.subspan(to.pos);
    complete_ = result == 0;
    return ZSTD_isError(result) == 0;
  }

 private:
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  bool complete_ = false;
};

// pzstd starts with one. Its magic is any of sixteen numbers.
bool startsSkippableFrame(std::string_view prefix) {
  return !prefix.empty() && (prefix[0] & 0xF0) == 0x50 && prefix.substr(1).starts_with("\x2A\x4D\x18");
}

}  // namespace

std::unique_ptr<Decoder> zlibDecompressor() { return std::make_unique<Gzip>(true); }

std::unique_ptr<Decoder> decompressorFor(std::string_view prefix) {
  if (prefix.starts_with("\x1F\x8B")) return std::make_unique<Gzip>();
  if (prefix.starts_with("\x28\xB5\x2F\xFD") || startsSkippableFrame(prefix)) return std::make_unique<Zstd>();
  return nullptr;
}

}  // namespace opscope
