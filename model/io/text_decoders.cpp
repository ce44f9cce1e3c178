#include <iconv.h>

#include <cerrno>
#include <string>

#include "model/io/decoder.h"
#include "model/text/markup.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

// Rewrites all the input at hand, and gives it out as there is room.
class Rewriter : public Decoder {
 public:
  std::string_view name() const final { return "text"; }
  bool complete() const final { return true; }

  bool decode(std::span<char>& input, std::span<char>& output) final {
    if (given_ == ready_.size()) {
      ready_.clear();
      given_ = 0;
      input = input.subspan(rewrite(input, ready_));
    }
    const size_t count = ready_.copy(output.data(), output.size(), given_);
    given_ += count;
    output = output.subspan(count);
    return true;
  }

 private:
  // Returns the bytes used. The others are offered again, with more behind them.
  virtual size_t rewrite(std::span<char> input, std::string& out) = 0;

  std::string ready_;
  size_t given_ = 0;
};

class Utf16 final : public Rewriter {
 public:
  explicit Utf16(iconv_t converter) : converter_(converter, iconv_close) {}

 private:
  size_t rewrite(std::span<char> input, std::string& out) override {
    if (input.empty()) return 0;
    out.resize(input.size() * 2);
    char* from = input.data();
    char* to = out.data();
    size_t left = input.size();
    size_t room = out.size();
    const bool halfAPair = iconv(converter_.get(), &from, &left, &to, &room) == SIZE_MAX && errno == EILSEQ;
    out.resize(out.size() - room);
    if (halfAPair) out += kReplacementCharacter;
    return input.size() - left + (halfAPair ? 2 : 0);
  }

  std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter_;
};

class ColourCodeRemover final : public Rewriter {
  size_t rewrite(std::span<char> input, std::string& out) override {
    return appendWithoutColourCodes({input.data(), input.size()}, out);
  }
};

class FenceRemover final : public Rewriter {
 public:
  explicit FenceRemover(size_t start) : skip_(start) {}

 private:
  size_t rewrite(std::span<char> input, std::string& out) override {
    const size_t skipped = std::min(skip_, input.size());
    skip_ -= skipped;
    for (size_t at = skipped; at < input.size() && !closed_; ++at) {
      const char c = input[at];
      if (atLineStart_ && (c == '`' || c == '~')) {
        if (input.size() - at < kFenceBytes) return at;
        closed_ = startsWithFence({&input[at], kFenceBytes});
      }
      if (!closed_) out += c;
      atLineStart_ = c == '\n' || (atLineStart_ && isSpace(c));
    }
    return input.size();
  }

  size_t skip_;
  bool closed_ = false;
  bool atLineStart_ = true;
};

}  // namespace

std::unique_ptr<Decoder> transcoderFor(std::string_view prefix) {
  const bool littleEndian = prefix.starts_with("\xFF\xFE");
  if (!littleEndian && !prefix.starts_with("\xFE\xFF")) return nullptr;
  iconv_t converter = iconv_open("UTF-8", littleEndian ? "UTF-16LE" : "UTF-16BE");
  return reinterpret_cast<intptr_t>(converter) == -1 ? nullptr : std::make_unique<Utf16>(converter);
}

std::unique_ptr<Decoder> colourCodeRemover() { return std::make_unique<ColourCodeRemover>(); }

std::unique_ptr<Decoder> fenceRemover(size_t start) { return std::make_unique<FenceRemover>(start); }

}  // namespace opscope
