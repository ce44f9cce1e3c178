#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>
#include <string_view>

#include "model/import/chrome/conventions.h"
#include "model/producers/nccl.h"
#include "model/producers/ordering.h"
#include "model/profile/profile_builder.h"

namespace opscope {

// An op, with what must be known of it for each of its slices.
struct KnownOp {
  OpId id = 0;
  std::optional<Link::Role> launchRole;
  OrderRole order = OrderRole::None;
  nccl::Role nccl = nccl::Role::None;
  bool isHostCollective = false;
};

// Makes each op once. Kineto's categories say what kind it is, so that it is the same op as in a PyTorch trace.
class OpCatalogue {
 public:
  struct Naming {
    std::string_view name;
    std::string_view category;
    std::string_view like;  // Kineto's category, where the file has another.
    std::string_view type;
    std::string_view symbol;  // Of a kernel, where its name is spelled in the profiler's own way.
  };

  // As JSON lists, with an entry for each input.
  struct Inputs {
    std::string_view dimensions;
    std::string_view types;
    std::string_view values;
  };

  explicit OpCatalogue(ProfileBuilder& builder) : builder_(builder) {}

  KnownOp of(const Naming& naming);
  OpId add(Op op);
  OpId inForm(OpId op, chrome::Form form);

  // Gives the track's last slice its shapes, and the cost that follows from them.
  void addInputs(TrackDraft& track, const Inputs& inputs);

  // What the host's calls suggest.
  DeviceKind drivenKind() const { return driven_; }

 private:
  ProfileBuilder& builder_;
  std::string key_;
  Interner namings_;
  std::vector<KnownOp> known_;  // By namings_, less one.
  absl::flat_hash_map<std::pair<OpId, chrome::Form>, OpId> forms_;
  Interner inputs_;
  absl::flat_hash_map<std::pair<OpId, uint32_t>, std::pair<ShapeId, std::optional<OpCost>>> work_;  // By op and inputs.
  DeviceKind driven_ = DeviceKind::Unknown;
};

}  // namespace opscope
