#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "model/derive/owners.h"

namespace opscope {

// A slice, or a call that was captured into a graph.
struct Call {
  SliceId slice = kNoSlice;
  CapturedId captured = kNotCaptured;
  OpId op = 0;
  ShapeId shape = 0;
};

// Owners that also reach where time does not: a replayed kernel's callers are those of its capture, and then the
// graph's launch with its own. It is for one thread.
class Lineage {
 public:
  static constexpr uint32_t kNone = Owners::kNone;

  enum class Route : uint8_t {
    Callers,
    ToForward,  // From a node of the backward pass, it goes on at the forward op.
    ToWaiter,   // From autograd's thread, it goes on where the thread that called backward() waits.
  };
  using Rule = std::function<uint32_t(const Call& call, uint32_t ofCaller)>;

  Lineage(const Profile& profile, Route route, Rule rule);
  Lineage(const Lineage&) = delete;  // Its Owners refer to it.
  Lineage& operator=(const Lineage&) = delete;
  ~Lineage() = default;

  uint32_t of(SliceId slice) { return owners_.of(slice); }

 private:
  // A captured call's owner holds for one owner of the graph's launch, which seldom changes between replays.
  struct Known {
    std::optional<uint32_t> ofLaunch;
    uint32_t owner = kNone;
  };

  uint32_t ofSlice(SliceId slice, uint32_t ofCaller);
  uint32_t ofCaptured(CapturedId call, uint32_t ofLaunch);

  const Profile& profile_;
  Route route_;
  Rule rule_;
  Owners owners_;
  std::vector<Known> known_;
  std::vector<CapturedId> chain_;
};

// kNoSlice unless it is a node of the backward pass whose forward op was recorded.
SliceId forwardOpOf(const Profile& profile, SliceId slice);

bool isRecomputation(const Profile& profile, const Call& call);

}  // namespace opscope
