#pragma once

#include <QAction>
#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>
#include <functional>

// Stock widgets, set up the way that this program always wants them.
namespace opscope {

// Picks one of the looks of the style sheet.
template <typename Widget>
Widget* withKind(Widget* widget, const char* kind) {
  widget->setProperty("kind", kind);
  return widget;
}

// Shows its text as it is, never as rich text.
QLabel* plainLabel(const QString& text = {}, const char* kind = "");
// The same, wrapped and selectable.
QLabel* paragraph(const QString& text, const char* kind = "");
// One muted line that takes the room that is left, and is cut in the middle to fit it.
QWidget* elidedLabel(const QString& text);
QLabel* heading(const QString& text, int pixels);

// A button or tab takes '&' for a mnemonic.
QString withoutMnemonics(QString text);

// Clicking one leaves the keyboard focus where it was.
QPushButton* textButton(const QString& text, const char* kind, const std::function<void()>& clicked);
// A flat one that opens `menu`.
QPushButton* menuButton(QMenu* menu);
QToolButton* iconButton(const QString& icon, const QString& name, const std::function<void()>& clicked);

// It deletes itself when it closes.
QMenu* newContextMenu(QWidget* parent);
void addCopyEntry(QMenu& menu, const QString& name, const QString& text);

void addClearButton(QLineEdit& field);

QBoxLayout* rowIn(QWidget* parent, QMargins margins = {}, int spacing = 0);
QBoxLayout* columnIn(QWidget* parent, QMargins margins = {}, int spacing = 0);
// Safe to call from a handler of one of the widgets that it removes.
void clearLayout(QLayout& layout);

// A command has its keys ("Ctrl+F; /") while `owner` is shown, and is listed in the palette and on the key sheet.
QAction* addCommand(QWidget* owner, const QString& name, const char* keys, const std::function<void()>& run);
// Those that can be run now.
QList<QAction*> commandsIn(const QWidget& window);

}  // namespace opscope
