#pragma once

#include <memory>

#include "model/analysis/timeline/timeline_index.h"
#include "model/profile/profile.h"

namespace opscope {

struct Comparison;
struct Run;

// A profile that is ready to be drawn. Copies share it, and may go to other threads.
class Document {
 public:
  // Takes a few passes over the profile, so make it beside the window's thread.
  explicit Document(std::shared_ptr<const Profile> profile)
      : profile_(std::move(profile)), index_(std::make_shared<const TimelineIndex>(*profile_)) {}

  const Profile& profile() const { return *profile_; }
  const std::shared_ptr<const Profile>& sharedProfile() const { return profile_; }
  const TimelineIndex& index() const { return *index_; }
  bool hasTimeline() const { return profile_->hasTimeline(); }

  // Where the profile is that of some ranks of a job: all of them in brief, and which are in the profile.
  std::shared_ptr<const Run> run;
  std::vector<size_t> openRanks;
  // Where it is compared: the result, and the first of the baselines if that has a timeline.
  std::shared_ptr<const Comparison> comparison;
  std::shared_ptr<const Document> baseline;

 private:
  std::shared_ptr<const Profile> profile_;
  std::shared_ptr<const TimelineIndex> index_;
};

}  // namespace opscope
