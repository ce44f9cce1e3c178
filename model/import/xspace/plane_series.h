#pragma once

#include <map>
#include <string>

#include "model/import/xspace/line_reader.h"
#include "model/profile/profile_builder.h"

namespace opscope::xspace {

// The series of one plane: the memory that each allocator has in use, and sampled counters.
class PlaneSeries {
 public:
  // `host` goes before the names of allocators.
  PlaneSeries(ProfileBuilder& builder, const Plane& plane, GroupId group, std::string host)
      : builder_(builder), plane_(plane), group_(group), host_(std::move(host)) {}

  // `thread` is the TrackDraft::number of the line.
  void add(const Line& line, Ticks shift, TrackId thread);

 private:
  Series& allocator(const std::string& name);
  StackId stackOf(const std::string& frameworkOp);
  Series& counter(const std::string& name);

  ProfileBuilder& builder_;
  const Plane& plane_;
  GroupId group_;
  std::string host_;
  std::map<std::string, Series*> allocators_;
  std::map<std::string, HeapDraft*> heaps_;
  std::shared_ptr<Stacks> stacks_ = std::make_shared<Stacks>();
  absl::flat_hash_map<std::string, StackId> owners_;
  std::map<std::string, Series*> counters_;
};

}  // namespace opscope::xspace
