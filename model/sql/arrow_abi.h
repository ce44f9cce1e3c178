#pragma once

#include <cstdint>

namespace opscope::sql {

// The layouts that Arrow's C data and stream interfaces fix.
struct ArrowSchema {
  static constexpr int64_t kNullable = 2;

  const char* format = nullptr;
  const char* name = nullptr;
  const char* metadata = nullptr;
  int64_t flags = 0;
  int64_t childCount = 0;
  ArrowSchema** children = nullptr;
  ArrowSchema* dictionary = nullptr;
  void (*release)(ArrowSchema*) = nullptr;
  void* own = nullptr;
};

struct ArrowArray {
  int64_t length = 0;
  int64_t nullCount = 0;
  int64_t offset = 0;
  int64_t bufferCount = 0;
  int64_t childCount = 0;
  const void** buffers = nullptr;
  ArrowArray** children = nullptr;
  ArrowArray* dictionary = nullptr;
  void (*release)(ArrowArray*) = nullptr;
  void* own = nullptr;
};

struct ArrowStream {
  int (*getSchema)(ArrowStream*, ArrowSchema* out) = nullptr;
  int (*getNext)(ArrowStream*, ArrowArray* out) = nullptr;
  const char* (*getLastError)(ArrowStream*) = nullptr;
  void (*release)(ArrowStream*) = nullptr;
  void* own = nullptr;
};

}  // namespace opscope::sql
