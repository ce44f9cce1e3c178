#include "model/session/document_summary.h"

#include "model/digest/ranks/run.h"
#include "model/session/document_path.h"

namespace opscope {

Summary summaryOf(const Document& document, const Scope& scope) {
  Summary summary = summarise(document.capture(), scope);
  if (document.run && !scope.range) addStraggler(*document.run, summary.findings);
  const Profile& profile = document.profile();
  if (!profile.launches.empty() && isUseful(GroupBy::Operator, profile))
    summary.operators = opStatistics(profile, scope, {{Section::DeviceOps}, GroupBy::Operator, false});
  return summary;
}

bool canBePriced(const Document& document, const Scope& scope, const Summary& summary) {
  return !scope.range && scope.tracks.empty() && document.offersPathUnasked() &&
         hasRemedies(summary, document.profile());
}

Summary withPrices(const Document& document, const Scope& scope, Summary summary) {
  if (const auto path = canBePriced(document, scope, summary) ? pathIfOffered(document) : nullptr)
    priceFindings(*path, summary);
  return summary;
}

}  // namespace opscope
