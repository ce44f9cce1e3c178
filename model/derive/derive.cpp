#include "model/derive/derive.h"

#include "model/derive/classes.h"
#include "model/derive/estimates.h"
#include "model/derive/links.h"

namespace opscope {

void derive(Profile& profile) {
  resolveLinks(profile);
  settleClasses(profile, {});
  settleEstimates(profile);
}

}  // namespace opscope
