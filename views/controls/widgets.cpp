#include "views/controls/widgets.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

#include "views/canvas/icons.h"
#include "views/canvas/text.h"
#include "views/canvas/theme.h"

namespace opscope {
namespace {

constexpr const char* kCommandName = "command";

QBoxLayout* boxIn(QBoxLayout::Direction direction, QWidget* parent, QMargins margins, int spacing) {
  auto* layout = new QBoxLayout(direction, parent);
  layout->setContentsMargins(margins);
  layout->setSpacing(spacing);
  return layout;
}

void setUp(QAbstractButton* button, const std::function<void()>& clicked) {
  button->setFocusPolicy(Qt::TabFocus);
  button->setIconSize({kIconSize, kIconSize});
  if (clicked) QObject::connect(button, &QAbstractButton::clicked, button, [clicked] { clicked(); });
}

}  // namespace

QLabel* plainLabel(const QString& text, const char* kind) {
  auto* label = withKind(new QLabel, kind);
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  return label;
}

QLabel* paragraph(const QString& text, const char* kind) {
  QLabel* label = plainLabel(text, kind);
  label->setWordWrap(true);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  return label;
}

QWidget* elidedLabel(const QString& text) {
  class Label final : public QWidget {
   protected:
    void paintEvent(QPaintEvent* /*event*/) override {
      QPainter painter(this);
      drawLine(painter, rect(), accessibleName(),
               {font(), palette().placeholderText().color(), Qt::AlignLeft, Qt::ElideMiddle});
    }
  };
  auto* label = new Label;
  label->setAccessibleName(text);
  label->setToolTip(plainToolTip(text));
  return label;
}

QLabel* heading(const QString& text, int pixels) {
  QLabel* label = plainLabel(text);
  label->setFont(textFont(pixels, QFont::DemiBold));
  return label;
}

QString withoutMnemonics(QString text) { return text.replace('&', "&&"); }

QPushButton* textButton(const QString& text, const char* kind, const std::function<void()>& clicked) {
  auto* button = withKind(new QPushButton(withoutMnemonics(text)), kind);
  setUp(button, clicked);
  return button;
}

QPushButton* menuButton(QMenu* menu) {
  QPushButton* button = textButton({}, "flat", {});
  button->setMenu(menu);
  button->setIcon(themedIcon("chevron-down"));
  button->setLayoutDirection(Qt::RightToLeft);
  return button;
}

QToolButton* iconButton(const QString& icon, const QString& name, const std::function<void()>& clicked) {
  auto* button = new QToolButton;
  button->setIcon(themedIcon(icon));
  button->setToolTip(name);
  button->setAccessibleName(name);
  setUp(button, clicked);
  return button;
}

QMenu* newContextMenu(QWidget* parent) {
  auto* menu = new QMenu(parent);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  return menu;
}

void addCopyEntry(QMenu& menu, const QString& name, const QString& text) {
  menu.addAction(name, [text] { QGuiApplication::clipboard()->setText(text); });
}

void addClearButton(QLineEdit& field) {
  field.setClearButtonEnabled(true);
  field.findChildren<QToolButton*>().back()->setAccessibleName("Clear");
}

QBoxLayout* rowIn(QWidget* parent, QMargins margins, int spacing) {
  return boxIn(QBoxLayout::LeftToRight, parent, margins, spacing);
}

QBoxLayout* columnIn(QWidget* parent, QMargins margins, int spacing) {
  return boxIn(QBoxLayout::TopToBottom, parent, margins, spacing);
}

void clearLayout(QLayout& layout) {
  while (const QLayoutItem* item = layout.takeAt(0)) {
    if (QWidget* widget = item->widget()) {
      widget->hide();
      widget->deleteLater();
    }
    delete item;
  }
}

QAction* addCommand(QWidget* owner, const QString& name, const char* keys, const std::function<void()>& run) {
  auto* action = new QAction(name, owner);
  action->setObjectName(kCommandName);
  if (*keys != '\0') action->setShortcuts(QKeySequence::listFromString(keys));
  QObject::connect(action, &QAction::triggered, owner, [run] { run(); });
  owner->addAction(action);
  return action;
}

QList<QAction*> commandsIn(const QWidget& window) {
  QList<QAction*> commands = window.findChildren<QAction*>(kCommandName);
  commands.removeIf(
      [](const QAction* one) { return !one->isEnabled() || !qobject_cast<QWidget*>(one->parent())->isVisible(); });
  return commands;
}

}  // namespace opscope
