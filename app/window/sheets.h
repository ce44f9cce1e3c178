#pragma once

#include <QBoxLayout>
#include <QWidget>

#include "model/profile/profile.h"

// What opens over the window for a moment.
namespace opscope {

// Opens a sheet, and returns the layout for what follows its title.
QBoxLayout* titledSheet(QWidget& window, const QString& title, int width);

// Puts a card in the middle of `holder`, and returns the card's layout.
QBoxLayout* centredCard(QWidget* holder);

void showCommandPalette(QWidget& window);
void showKeySheet(QWidget& window);
void showWarnings(QWidget& window, const Profile& profile);
// A line at the bottom that goes away by itself.
void showToast(QWidget& window, const QString& text);

}  // namespace opscope
