#pragma once

#include "model/analysis/summary/summary.h"
#include "views/cards/card.h"

// The overview's tables.
namespace opscope {

// `rows` and `breakdown` are of one section.
Card topOpsCard(const Profile& profile, const std::vector<OpRow>& rows, const Breakdown& breakdown,
                GroupBy by = GroupBy::Name);
Card graphsCard(const Profile& profile);
Card classesCard(const Profile& profile, const Breakdown& breakdown);
Card collectivesCard(const std::vector<CollectiveRow>& rows);
Card threadsCard(const Profile& profile, const ThreadBalance& balance);

}  // namespace opscope
