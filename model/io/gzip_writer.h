#pragma once

#include <functional>
#include <memory>
#include <string_view>

namespace opscope {

// Compresses what it is given, and hands that on.
class GzipWriter {
 public:
  explicit GzipWriter(std::function<void(std::string_view)> write);
  GzipWriter(const GzipWriter&) = delete;
  GzipWriter& operator=(const GzipWriter&) = delete;
  ~GzipWriter();

  void add(std::string_view bytes) { deflate(bytes, false); }
  void finish() { deflate({}, true); }

 private:
  struct State;

  void deflate(std::string_view bytes, bool last);

  std::function<void(std::string_view)> write_;
  std::unique_ptr<State> state_;
};

}  // namespace opscope
