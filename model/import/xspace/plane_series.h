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

  void add(const Line& line, Ticks shift);

 private:
  Series& allocator(const std::string& name);
  Series& counter(const std::string& name);

  ProfileBuilder& builder_;
  const Plane& plane_;
  GroupId group_;
  std::string host_;
  std::map<std::string, Series*> allocators_;
  std::map<std::string, Series*> counters_;
};

}  // namespace opscope::xspace
