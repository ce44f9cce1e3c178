#pragma once

#include <memory>

#include "model/analysis/timeline_index.h"
#include "model/profile/profile.h"

namespace opscope {

// A profile that is ready to be drawn. Copies share it, and may go to other threads.
class Document {
 public:
  // Takes a few passes over the profile, so make it beside the window's thread.
  explicit Document(std::shared_ptr<const Profile> profile)
      : profile_(std::move(profile)), index_(std::make_shared<const TimelineIndex>(*profile_)) {}

  const Profile& profile() const { return *profile_; }
  const TimelineIndex& index() const { return *index_; }
  bool hasTimeline() const { return profile_->hasTimeline(); }

 private:
  std::shared_ptr<const Profile> profile_;
  std::shared_ptr<const TimelineIndex> index_;
};

}  // namespace opscope
