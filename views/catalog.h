#pragma once

#include <array>
#include <string_view>

#include "model/session/document.h"

namespace opscope {

// The ways to look at a profile: as a page of the window, as a figure, or both.
enum class View : uint8_t { Overview, Timeline, Ops, Categories, Flame, Roofline, Blocks, Metrics, Ranks, Compare };
inline constexpr std::array kViews = {View::Overview, View::Timeline, View::Ops,     View::Categories, View::Flame,
                                      View::Roofline, View::Blocks,   View::Metrics, View::Ranks,      View::Compare};

std::string_view idOf(View view);
std::string titleOf(View view);
bool hasData(View view, const Profile& profile);
bool hasData(View view, const Document& document);

}  // namespace opscope
