#pragma once

#include <absl/status/statusor.h>

#include <map>
#include <memory>

#include "model/analysis/timeline/timeline_index.h"
#include "model/digest/capture.h"
#include "model/session/workspace/note.h"

namespace opscope {

struct Comparison;
struct Run;
struct DocumentPath;

// A profile that is ready to be drawn. Copies share it, and may go to other threads.
class Document {
 public:
  // Takes a few passes over the profile, so make it beside the window's thread.
  explicit Document(Capture capture);
  explicit Document(std::shared_ptr<const Profile> profile) : Document(Capture(std::move(profile))) {}

  const Capture& capture() const { return capture_; }
  const Profile& profile() const { return *capture_; }
  const TimelineIndex& index() const { return *index_; }
  bool hasTimeline() const { return capture_->hasTimeline(); }

  // Whether it can have a critical path, and is small enough for that to be worked out without being asked for.
  bool hasPath() const { return hasPath_; }
  bool offersPathUnasked() const;
  // Made at the first call, so make that beside the window's thread.
  absl::StatusOr<std::shared_ptr<const DocumentPath>> path() const;

  // Where the profile is that of some ranks of a job: all of them in brief, and which are in the profile.
  std::shared_ptr<const Run> run;
  std::vector<size_t> openRanks;
  // Whether the profile was put together from ranks, and so is that of no file.
  bool isJoined() const { return run && run != capture_.job(); }
  // Where it is compared: the result, and the first of the baselines if that has a timeline.
  std::shared_ptr<const Comparison> comparison;
  std::map<GroupBy, std::shared_ptr<const Comparison>> comparisonsByOwner;  // As far as both sides have owners.
  std::shared_ptr<const Document> baseline;
  Notes notes;

 private:
  struct LazyPath;

  Capture capture_;
  std::shared_ptr<const TimelineIndex> index_;
  bool hasPath_;
  std::shared_ptr<LazyPath> path_;
};

}  // namespace opscope
