#pragma once

#include <optional>
#include <vector>

#include "model/analysis/ops/op_statistics.h"

namespace opscope {

struct RooflinePoint {
  enum class Bound : uint8_t { Unknown, Compute, Memory };

  OpRow row;
  // Both need both peaks. The share is that of the peak which it comes closer to.
  Bound bound = Bound::Unknown;
  std::optional<double> shareOfPeak;

  // FLOP for each byte; nothing for an op that lacks either.
  std::optional<double> intensity() const {
    return row.work.flops > 0 && row.work.bytes > 0 ? std::optional(row.work.flops / row.work.bytes) : std::nullopt;
  }
};

EnumNames<RooflinePoint::Bound> namesOf(RooflinePoint::Bound any);

struct Roofline {
  Peaks peaks;
  GroupBy by = GroupBy::Name;
  bool estimated = false;
  std::vector<RooflinePoint> points;  // The most time first.

  // The intensity from which compute is the limit.
  std::optional<double> ridge() const;
  std::optional<double> attainableAt(double intensity) const;
};

bool hasCosts(const Profile& profile);

// A positive number of `unit`s; nothing for any other text.
std::optional<double> parsePeak(std::string_view text, double unit);

// Those of the first device that has any.
Peaks recordedPeaks(const Profile& profile);

// Each of `given` replaces the recorded peak. No peak is ever guessed.
Roofline rooflineOf(const Profile& profile, const Scope& scope, const Peaks& given = {});

}  // namespace opscope
