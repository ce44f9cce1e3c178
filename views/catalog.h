#pragma once

#include <array>
#include <string_view>

#include "model/profile/profile.h"

namespace opscope {

// The ways to look at a profile: as a page of the window, as a figure, or both.
enum class View : uint8_t { Timeline, Ops, Categories, Blocks, Metrics };
inline constexpr std::array kViews = {View::Timeline, View::Ops, View::Categories, View::Blocks, View::Metrics};

std::string_view idOf(View view);
bool hasData(View view, const Profile& profile);

}  // namespace opscope
