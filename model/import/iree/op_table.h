#pragma once

#include "model/import/iree/records.h"
#include "model/profile/profile_builder.h"

namespace opscope::iree {

struct FunctionId {
  uint64_t executable = 0;
  uint32_t ordinal = 0;

  bool operator==(const FunctionId&) const = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const FunctionId& id) {
    return Hash::combine(std::move(hash), id.executable, id.ordinal);
  }
};

// The ops of a bundle. Functions of one name are one op, since ids depend on the order of loading.
class OpTable {
 public:
  explicit OpTable(ProfileBuilder& builder) : builder_(builder) {}

  void addFunction(const Record& record);

  // These need all functions to have been added. `section` is DeviceOps, HostOps or Untimed.
  OpId dispatch(uint32_t device, const FunctionId& function, Side side, Section section) {
    Recent& recent = recent_[((function.executable * 31) + function.ordinal) % recent_.size()];
    if (recent.function != function || recent.device != device || recent.section != section)
      recent = {function, device, section, findDispatch(device, function, side, section)};
    return recent.op;
  }
  // What a queue did besides dispatching. Without `hasDispatches`, whole command buffers stand for the work.
  OpId operation(uint32_t type, Side side, bool hasDispatches);
  OpId submission(uint32_t type);
  OpId dependencyWait();
  OpId region();
  OpId session(uint64_t number);

  int64_t unrecordedFunctions() const { return unrecorded_; }

 private:
  // Hashing every dispatch would take a tenth of the load.
  struct Recent {
    FunctionId function;
    uint32_t device = 0;
    Section section = Section::Unlisted;  // Never asked for.
    OpId op = 0;
  };

  OpId findDispatch(uint32_t device, FunctionId function, Side side, Section section);
  OpId intern(Op op);

  ProfileBuilder& builder_;
  absl::flat_hash_map<FunctionId, std::string> names_;
  absl::flat_hash_map<std::tuple<uint32_t, FunctionId, Section>, OpId> dispatches_;
  absl::flat_hash_map<std::tuple<std::string, std::string, Section>, OpId> ops_;
  absl::flat_hash_map<std::tuple<uint32_t, Side, bool>, OpId> operations_;
  absl::flat_hash_map<uint32_t, OpId> submissions_;
  std::array<Recent, 1024> recent_;
  int64_t unrecorded_ = 0;
};

}  // namespace opscope::iree
