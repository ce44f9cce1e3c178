#pragma once

#include <span>
#include <string>

#include "model/import/chrome/event_fields.h"
#include "model/profile/collective.h"

namespace opscope::chrome {

// From the arguments that Kineto gives a collective's kernel and its record_param_comms.
CollectiveCall collectiveFrom(const std::vector<RawArgument>& arguments);

// For an annotation such as "gloo:all_reduce", which has only its inputs.
CollectiveCall collectiveFrom(CollectiveKind kind, std::string_view dimensions, std::string_view types);

// Where the job has a single process group, every call is of that.
void fillInOnlyGroup(std::span<CollectiveCall> calls, const std::string& name, int64_t ranks);

}  // namespace opscope::chrome
