#include "model/session/document_summary.h"

#include "model/digest/ranks/run.h"

namespace opscope {

Summary summaryOf(const Document& document, const Scope& scope) {
  Summary summary = summarise(document.capture(), scope);
  if (document.run && !scope.range) addStraggler(*document.run, summary.findings);
  const Profile& profile = document.profile();
  if (!profile.launches.empty() && isUseful(GroupBy::Operator, profile))
    summary.operators = opStatistics(profile, scope, {{Section::DeviceOps}, GroupBy::Operator, false});
  return summary;
}

}  // namespace opscope
