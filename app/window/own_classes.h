#pragma once

#include <QMenu>
#include <functional>

#include "model/profile/profile.h"

// The classes that the user gives to ops. They are kept in the settings, and `changed` is called after each change.
namespace opscope {

// Adds an entry for each class.
void addClassChoices(QMenu& menu, const Profile& profile, OpId id, const std::function<void()>& changed);

// A sheet that lists them, and removes them.
void showOwnClasses(QWidget& window, const std::function<void()>& changed);

}  // namespace opscope
