#pragma once

#include <optional>
#include <vector>

#include "model/analysis/ops/op_statistics.h"
#include "model/analysis/ops/roof.h"

namespace opscope {

struct RooflinePoint {
  OpRow row;
  std::optional<PeakShare> ofPeak;

  // FLOP for each byte; nothing for an op that lacks either.
  std::optional<double> intensity() const {
    return row.work.flops > 0 && row.work.bytes > 0 ? std::optional(row.work.flops / row.work.bytes) : std::nullopt;
  }
};

struct Roofline {
  Roof roof;
  NumberFormat format = NumberFormat::Unknown;  // That with the most FLOPs.
  Peaks peaks;                                  // The roof's, for that format.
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

// Each of `given` replaces the peak of the file or the table.
Roofline rooflineOf(const Profile& profile, const Scope& scope, const Peaks& given = {});

}  // namespace opscope
