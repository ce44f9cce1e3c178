#include "model/derive/derive.h"

#include "model/derive/classes.h"
#include "model/derive/estimates.h"
#include "model/derive/links.h"
#include "model/derive/steps/sources.h"

namespace opscope {

void derive(Profile& profile, const DeriveOptions& options) {
  resolveLinks(profile);
  settleClasses(profile, options.classes);
  settleEstimates(profile);
  findSteps(profile, options.steps);
}

}  // namespace opscope
