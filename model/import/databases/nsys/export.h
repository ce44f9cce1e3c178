#pragma once

#include <optional>

#include "model/import/assembly/assembly.h"
#include "model/import/databases/by_id.h"
#include "model/import/databases/row_arguments.h"

namespace opscope::nsys {

using Cell = std::optional<int64_t>;

// An export while it is read. Any table or column may be absent.
struct Export {
  Database& database;
  RowArguments& arguments;
  Assembly& assembly;
  TextsById strings;

  // A global id has 24 bits each for the process and the thread, under those of the machine.
  static uint64_t processKeyOf(int64_t globalId) { return static_cast<uint64_t>(globalId) >> 24U; }
  static int64_t threadOf(int64_t globalId) { return globalId & 0xFFFFFF; }
  Places::Process& processOf(int64_t globalId) const {
    return assembly.places.process(processKeyOf(globalId), static_cast<int64_t>(processKeyOf(globalId) & 0xFFFFFFU));
  }
};

// In the order in which they are called. Each has its own file.
void readDeviceWork(Export& from);
void readCalls(Export& from);
void readRanges(Export& from);
void readSeries(Export& from);

}  // namespace opscope::nsys
