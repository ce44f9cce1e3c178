#pragma once

#include "model/analysis/path/what_if.h"
#include "model/tables/columns.h"

namespace opscope {

// A step of the path, with what a replay makes of it.
struct PathStepRow {
  const StepPath& step;
  std::optional<double> replayedNs;
  std::optional<double> predictedNs;
};

// Either prediction may be null.
std::vector<PathStepRow> pathStepRows(const CriticalPath& path, const Prediction* unchanged, const Prediction* changed);
Columns<PathStepRow> pathStepColumns(Output output, bool withPrediction);

// They refer to `profile`. `wholeNs` is what the shares are of.
Columns<OpOnPath> pathOpColumns(Output output, const Profile& profile, double wholeNs);
Columns<Prediction> suggestionColumns(Output output, const Profile& profile);
Columns<Match> matchColumns(Output output, const Profile& profile);

}  // namespace opscope
