#pragma once

#include <atomic>
#include <cstdint>
#include <string>

namespace opscope {

// Shared between a load and the thread that watches it. The texts are string literals.
struct Progress {
  std::atomic<const char*> format = "";
  std::atomic<const char*> stage = "Opening";
  std::atomic<uint64_t> bytesDone = 0;
  std::atomic<uint64_t> bytesTotal = 0;  // 0 when unknown, as for a pipe.
  std::atomic<bool> cancelled = false;

  // "Reading Chrome trace JSON, 120 MiB of 517 MiB"
  std::string describe() const;

  void beginStage(const char* name, uint64_t total) {
    bytesDone = 0;
    bytesTotal = total;
    stage = name;
  }
};

}  // namespace opscope
