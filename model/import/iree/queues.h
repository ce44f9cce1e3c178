#pragma once

#include <absl/container/flat_hash_set.h>

#include "model/import/iree/arguments.h"
#include "model/import/iree/frames.h"
#include "model/import/iree/hardware_counters.h"

namespace opscope::iree {

// What ran on each queue. Spans are kept raw until all names and clock records have been read.
class Queues {
 public:
  Queues(ProfileBuilder& builder, Devices& devices) : builder_(builder), devices_(devices) {}

  void add(SpanKind kind, const Record& record, const Frame& frame);
  void finish(OpTable& ops, HardwareCounters& counters, const std::shared_ptr<const ArgumentSource>& arguments);

 private:
  struct Span {
    uint64_t start;  // Ticks, or the bits of a host time.
    uint64_t end;
    uint64_t submission;
    uint64_t event;
    uint64_t offset;
    FunctionId function;
    uint32_t type;
    bool direct;  // A host dispatch that was submitted by itself.
  };
  // One queue in one session; submission and event ids mean something only within it.
  struct Key {
    uint32_t device;
    uint32_t queue;
    uint64_t session;

    auto operator<=>(const Key&) const = default;
  };
  struct Log {
    std::array<Column<Span>, 5> spans;            // By SpanKind.
    absl::flat_hash_set<uint64_t> recordedTwice;  // Submissions whose direct dispatch also has an inner span.
    bool hasDispatches = false;
  };
  class Placer;

  Log& logFor(const Key& key);

  ProfileBuilder& builder_;
  Devices& devices_;
  std::map<Key, Log> logs_;
  std::pair<const Key, Log>* lastLog_ = nullptr;
};

}  // namespace opscope::iree
