#pragma once

#include <memory>

#include "model/analysis/summary/summary.h"

namespace opscope {

struct Digest;
struct Run;

// A profile as it was opened: whole, or as a digest. Either way it points to a Profile. Copies share it.
class Capture {
 public:
  Capture() = default;
  explicit Capture(std::shared_ptr<const Profile> profile, std::shared_ptr<const Run> job = nullptr)
      : profile_(std::move(profile)), job_(std::move(job)) {}
  explicit Capture(std::shared_ptr<const Digest> digest);

  explicit operator bool() const { return profile_ != nullptr; }
  bool operator==(const Capture&) const = default;
  const Profile& operator*() const { return *profile_; }
  const Profile* operator->() const { return profile_.get(); }
  const std::shared_ptr<const Profile>& profile() const { return profile_; }

  // Null for a whole profile.
  const Digest* digest() const { return digest_.get(); }
  // Its ranks held against each other, for the whole profile of a file into which they were merged; else null.
  const std::shared_ptr<const Run>& job() const { return job_; }
  // Made now, and with its owners, unless it is one.
  std::shared_ptr<const Digest> asDigest() const;

 private:
  std::shared_ptr<const Digest> digest_;
  std::shared_ptr<const Profile> profile_;
  std::shared_ptr<const Run> job_;
};

// The analyses that read slices, for which a digest has kept the answers.
Summary summarise(const Capture& capture, const Scope& scope = {});
std::vector<MemoryPeak> memoryPeaks(const Capture& capture, const Scope& scope = {});
OpReport opReport(const Capture& capture, const Scope& scope, Section section, const Grouping& by);
OpReport firstOpReport(const Capture& capture, const Scope& scope, std::optional<Section> preferred,
                       const Grouping& by);

}  // namespace opscope
