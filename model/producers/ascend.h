#pragma once

#include <optional>
#include <string_view>

#include "model/profile/op.h"

// What the names of Huawei's profilers, msprof and torch_npu, mean.
namespace opscope::ascend {

// Whether a host's op is a call into CANN, or a turn of torch_npu's queue of such calls.
bool isRuntimeCall(const Op& op);

// Completes an op that has the name of a task on a stream. Where the collectives are `listedApart`, the tasks that
// carry them out are no work of their own.
void describeTask(Op& op, std::string_view taskType, bool listedApart);

// "hcom_allReduce__503_0_1", whose numbers are its group and its place there.
void describeCollective(Op& op);
std::optional<std::string_view> groupOfCollective(std::string_view name);

}  // namespace opscope::ascend
