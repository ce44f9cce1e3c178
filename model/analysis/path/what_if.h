#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/analysis/path/critical_path.h"
#include "model/analysis/path/speeds.h"

namespace opscope {

// Each node's time in a run at those speeds.
Column<Ticks> replay(const PathGraph& graph, const Speeds& speeds);

struct Prediction {
  std::vector<Match> matches;
  std::vector<double> stepNs;
  double measuredNs = 0;  // Both are means over the path's counted steps.
  double predictedNs = 0;
  std::vector<std::string> caveats;  // Besides those of the path itself.

  double gainShare() const { return measuredNs > 0 ? 1 - (predictedNs / measuredNs) : 0; }
  // Only as exactly as it can be known: "118 ms".
  std::string predictedText() const;
  std::string measuredText() const;
  // "21%", "none", "−4%"
  std::string gainText() const;
};

// `path` is that of `graph`. It fails for a change that matches nothing.
absl::StatusOr<Prediction> predict(const PathGraph& graph, const CriticalPath& path, std::span<const Change> changes);

// One prediction for each of the usual changes that matches something, the largest gain first.
std::vector<Prediction> suggest(const PathGraph& graph, const CriticalPath& path, std::optional<int64_t> straggler);

// Suggestions as people are shown them.
struct RankedGains {
  std::span<const Prediction> predictions;
  std::vector<std::string> marks;  // For each: " [1]", where a note qualifies it.
  std::vector<std::string> notes;
};

// Those that gain at least 1%.
RankedGains gainsWorthHaving(std::span<const Prediction> suggestions);

// What takes away the wait for the next batch.
Change withoutInput(const Profile& profile);

}  // namespace opscope
