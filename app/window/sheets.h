#pragma once

#include <QBoxLayout>
#include <QWidget>

#include "model/profile/profile.h"

// What opens over the window for a moment.
namespace opscope {

// Opens a sheet, and returns the layout for what follows its title.
QBoxLayout* titledSheet(QWidget& window, const QString& title, int width);

void showCommandPalette(QWidget& window);
void showKeySheet(QWidget& window);
void showWarnings(QWidget& window, const Profile& profile);
// A line at the bottom that goes away by itself.
void showToast(QWidget& window, const QString& text);

}  // namespace opscope
