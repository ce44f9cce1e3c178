#include "model/derive/derive.h"

#include "model/base/parallel.h"
#include "model/derive/allocations.h"
#include "model/derive/autograd.h"
#include "model/derive/classes.h"
#include "model/derive/estimates.h"
#include "model/derive/generated_kernels.h"
#include "model/derive/graphs/captures.h"
#include "model/derive/health/blind_spots.h"
#include "model/derive/health/corrupt_lengths.h"
#include "model/derive/layers.h"
#include "model/derive/links.h"
#include "model/derive/steps/sources.h"

namespace opscope {
namespace {

void checkHealth(Profile& profile) {
  const RuntimeCalls calls(profile);
  cutCorruptLengths(profile, calls);
  findBlindSpots(profile, calls);
}

}  // namespace

void derive(Profile& profile, const DeriveOptions& options, const CaptureSearch& searchCaptures) {
  resolveLinks(profile);
  settleClasses(profile, options.classes);
  checkHealth(profile);
  foldLayers(profile);
  if (profile.heaps.empty()) {
    linkBackwardPass(profile);
  } else {
    // Neither reads what the other writes.
    inParallel({[&] { linkBackwardPass(profile); }, [&] { findAllocationOwners(profile); }});
  }
  findCaptures(profile);
  tieReplays(profile, searchCaptures);
  describeGeneratedKernels(profile);
  settleEstimates(profile);
  findSteps(profile, options.steps);
}

}  // namespace opscope
