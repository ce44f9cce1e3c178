#pragma once

#include <optional>
#include <string>

#include "model/analysis/ops/op_statistics.h"

namespace opscope {

enum class PeakOrigin : uint8_t { User, File, Table };
EnumNames<PeakOrigin> namesOf(PeakOrigin any);

enum class Bound : uint8_t { Compute, Memory };
EnumNames<Bound> namesOf(Bound any);

// The peaks that work is held against: the user's, or else the file's, or else those of our table. None is guessed.
struct Roof {
  std::string model;
  ByFormat flopsPerSecond;
  double bytesPerSecond = 0;
  std::optional<PeakOrigin> computeOrigin;  // Both are absent for a peak that is unknown.
  std::optional<PeakOrigin> bandwidthOrigin;
  bool sure = true;    // False if the table's row has figures that could not be confirmed.
  std::string source;  // Of that row.

  bool empty() const { return !computeOrigin && !bandwidthOrigin; }
  bool operator==(const Roof&) const = default;
};

Roof roofOf(const Device& device, const Peaks& given);
// That which all its devices share. Of unlike devices, or of none, only what is given is known.
Roof roofOf(const ProfileHeader& profile, const Peaks& given);
inline Roof roofOf(const ProfileHeader& profile) { return roofOf(profile, profile.givenPeaks); }

// "published for the H100 SXM", "given by you".
std::string originText(const Roof& roof, PeakOrigin origin);
// The same for both its peaks: "peaks recorded in the file".
std::string originText(const Roof& roof);

// What peaks are remembered by. Empty if the profile does not say what it ran on.
std::string modelOfDevices(const ProfileHeader& profile);

struct PeakShare {
  double share = 0;  // Of the peak that the work comes closer to.
  Bound bound = Bound::Compute;
};
// Nothing unless both peaks are known, for each format that the row computes in.
std::optional<PeakShare> peakShareOf(const ProfileHeader& profile, const OpRow& row, const Roof& roof);

inline constexpr std::string_view kOverPeak = "Over 100%: the peak or the cost is wrong, or the data came from a cache";

}  // namespace opscope
