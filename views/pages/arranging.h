#pragma once

#include "views/view_spec.h"

namespace opscope {

// Between what a page shows and the flags that a workspace keeps it in.
FlagValues flagsOf(const ViewSpec& view, const ViewOptions& options, const Profile& profile);
FlagValues flagsOf(const Scope& scope, const Profile& profile);

// What does not fit the profile is left at its default, and said in `problems`.
ViewOptions optionsFrom(const FlagValues& flags, const ViewSpec& view, const Profile& profile, QStringList& problems);
Scope scopeFrom(const FlagValues& flags, const Profile& profile, QStringList& problems);

// The page on which a view is shown; null for an unknown one.
const ViewSpec* pageOfView(std::string_view id);

// Applies --view and the flags of that view and of its scope.
void rearrange(Arrangement& arrangement, FlagValues flags);

// Drops what goes by the numbers of tracks, steps and rows, for a profile in which those may differ.
void dropNumbered(Arrangement& arrangement);

}  // namespace opscope
