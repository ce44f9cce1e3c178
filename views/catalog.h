#pragma once

#include <array>
#include <string_view>

#include "model/profile/profile.h"

namespace opscope {

// The ways to look at a profile: as a page of the window, as a figure, or both.
enum class View : uint8_t { Overview, Timeline, Ops, Categories, Flame, Roofline, Blocks, Metrics };
inline constexpr std::array kViews = {View::Overview, View::Timeline, View::Ops,    View::Categories,
                                      View::Flame,    View::Roofline, View::Blocks, View::Metrics};

std::string_view idOf(View view);
bool hasData(View view, const Profile& profile);

}  // namespace opscope
