#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/profile/collective.h"

// The calls of NCCL, and of RCCL, which has the same names.
namespace opscope::nccl {

// The calls between a group's start and its end launch nothing; the end launches one kernel for them all.
enum class Role : uint8_t { None, Collective, Receive, GroupStart, GroupEnd, Initialisation };

Role roleOf(std::string_view call);

// The whole buffer's size, from that which a call is given. For a gather or a scatter, that is one rank's part.
std::optional<double> wholeBytesOf(CollectiveKind kind, double messageBytes, std::optional<int64_t> ranks);

}  // namespace opscope::nccl
