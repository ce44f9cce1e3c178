#include "views/controls/style.h"

#include <QApplication>
#include <QProxyStyle>
#include <QToolTip>

#include "views/canvas/icons.h"

namespace opscope {
namespace {

const Theme* appliedTheme = nullptr;

// Widgets pick a look with their `kind` property; see withKind().
constexpr const char* kStyleSheet = R"(
[kind="bar"] { background: @panel; border-bottom: 1px solid @rule; }
[kind="canvasBar"] { border-bottom: 1px solid @rule; }
[kind="rail"] { background: @panel; border-right: 1px solid @rule; }
[kind="card"] { background: @canvas; border: 1px solid @rule; border-radius: 6px; }
[kind="popup"] { background: @canvas; border: 1px solid @edge; border-radius: 6px; }
[kind="muted"] { color: @muted; }
[kind="warning"] { color: @warning; }
[kind="toast"] { background: @text; color: @canvas; border-radius: 6px; padding: 8px 14px; }

QPushButton, QToolButton { background: transparent; color: @text; border: 1px solid transparent; border-radius: 6px; }
QPushButton { padding: 5px 12px; border-color: @rule; background: @canvas; }
QToolButton { padding: 4px; }
QPushButton:hover, QToolButton:hover { background: @hover; }
QPushButton:disabled { color: @edge; }
QPushButton::menu-indicator, QToolButton::menu-indicator { image: none; width: 0; }
QPushButton[kind="primary"] { background: @accent; color: @canvas; border-color: @accent; padding: 7px 18px; }
QPushButton[kind="flat"], QPushButton[kind="page"], QPushButton[kind="entry"], QPushButton[kind="alert"] {
  background: transparent; border-color: transparent; }
QPushButton[kind="flat"] { padding: 3px 8px; color: @muted; }
QPushButton[kind="page"] { padding: 7px 8px; text-align: left; }
QPushButton[kind="entry"] { padding: 0; }
QPushButton[kind="alert"] { color: @warning; padding: 5px 8px; }
QPushButton[kind="offer"] { padding: 2px 8px; border-radius: 9px; color: @accent; }
QPushButton[kind="flat"][vacant="true"] { color: @edge; }
QPushButton[kind="chip"] { padding: 2px 8px; border-radius: 9px; background: @selected; border-color: transparent; }
QPushButton[kind="flat"]:hover, QPushButton[kind="page"]:hover, QPushButton[kind="entry"]:hover,
QPushButton[kind="alert"]:hover { background: @hover; }
QPushButton[kind="flat"]:checked, QPushButton[kind="page"]:checked { background: @selected; color: @accent; }
QPushButton[kind]:focus, QPushButton:focus, QToolButton:focus { border-color: @accent; }
QPushButton[kind="primary"]:focus { border-color: @text; }

QLineEdit { background: @canvas; border: 1px solid @rule; border-radius: 6px; padding: 5px 6px; }
QPlainTextEdit { background: @canvas; border: 1px solid @rule; border-radius: 6px; padding: 4px; }
QLineEdit:focus, QPlainTextEdit:focus { border-color: @accent; }
QLineEdit QToolButton { padding: 0; }
QTextBrowser { background: transparent; border: none; }
QProgressBar { background: @rule; border: none; border-radius: 2px; max-height: 4px; }
QProgressBar::chunk { background: @accent; border-radius: 2px; }
QSlider::groove { height: 4px; background: @rule; border-radius: 2px; }
QSlider::sub-page { background: @accent; border-radius: 2px; }
QSlider::handle { width: 12px; margin: -4px 0; background: @accent; border-radius: 6px; }
QSlider::handle:focus { background: @text; }
QSplitter::handle { background: @rule; }

QTabBar::tab { padding: 5px 4px 5px 8px; margin-right: 4px; color: @muted; border: 1px solid transparent;
  border-radius: 6px; max-width: 240px; }
QTabBar::tab:hover { background: @hover; }
QTabBar::tab:selected { background: @canvas; border-color: @rule; color: @text; }
QTabBar::tear { width: 0; }
QTabBar QToolButton { padding: 1px; }
#ScrollLeftButton, #ScrollRightButton { background: @panel; border-radius: 0; }

QAbstractItemView { background: @canvas; border: none; outline: none; selection-background-color: @selected;
  selection-color: @text; }
QListWidget::item { padding: 5px 8px; border-radius: 4px; }
QListWidget::item:selected { background: @selected; color: @text; }
QHeaderView::section { background: @canvas; color: @muted; border: none; border-bottom: 1px solid @rule;
  padding: 4px 8px; }

QScrollBar { background: @canvas; border: none; }
QAbstractScrollArea::corner { background: @canvas; border: none; }
QScrollBar::handle:disabled { background: @canvas; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: @edge; border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::handle:hover { background: @muted; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }

QMenu { background: @canvas; border: 1px solid @edge; padding: 4px; }
QMenu::item { padding: 5px 16px 5px 10px; border-radius: 4px; }
QMenu::item:selected { background: @selected; color: @text; }
QMenu::item:disabled { color: @edge; }
QMenu::separator { height: 1px; background: @rule; margin: 4px 0; }
QToolTip { background: @canvas; color: @text; border: 1px solid @edge; padding: 5px; }
)";

QPalette paletteOf(const Theme& theme) {
  QPalette palette(theme.panel, theme.canvas);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, theme.text);
  }
  for (const auto role : {QPalette::Base, QPalette::ToolTipBase, QPalette::HighlightedText})
    palette.setColor(role, theme.canvas);
  palette.setColor(QPalette::Highlight, theme.accent);
  palette.setColor(QPalette::Link, theme.accent);
  palette.setColor(QPalette::PlaceholderText, theme.muted);
  palette.setColor(QPalette::Mid, theme.strongRule());
  palette.setColor(QPalette::BrightText, theme.warning);
  return palette;
}

// Fusion, less its stock icons and its slow tooltips.
class PlainStyle final : public QProxyStyle {
 public:
  PlainStyle() : QProxyStyle("Fusion") {}

  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* data) const override {
    if (hint == SH_ToolTip_WakeUpDelay) return 250;
    if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_UnderlineShortcut) return 0;
    return QProxyStyle::styleHint(hint, option, widget, data);
  }

  QIcon standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const override {
    return icon == SP_LineEditClearButton ? themedIcon("close") : QProxyStyle::standardIcon(icon, option, widget);
  }

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    if (element != PE_FrameFocusRect) QProxyStyle::drawPrimitive(element, option, painter, widget);
  }
};

}  // namespace

void applyTheme(const Theme& theme) {
  if (appliedTheme == nullptr) {
    QApplication::setStyle(new PlainStyle);
    QApplication::setFont(textFont(text_size::kBody));
    QToolTip::setFont(textFont(text_size::kTable));
  }
  appliedTheme = &theme;
  const std::initializer_list<std::pair<const char*, QColor>> tokens = {
      {"@canvas", theme.canvas},
      {"@panel", theme.panel},
      {"@rule", theme.rule},
      {"@text", theme.text},
      {"@muted", theme.muted},
      {"@accent", theme.accent},
      {"@warning", theme.warning},
      {"@edge", theme.strongRule()},
      {"@hover", mixed(theme.text, theme.panel, 0.06)},
      {"@selected", theme.selectionTint()}};
  QString sheet = kStyleSheet;
  for (const auto& [token, colour] : tokens) sheet.replace(token, colour.name());
  // Widgets under a style sheet keep their old palette, so the sheet is taken off while that changes.
  qApp->setStyleSheet({});
  QApplication::setPalette(paletteOf(theme));
  qApp->setStyleSheet(sheet);
}

const Theme& currentTheme() { return appliedTheme != nullptr ? *appliedTheme : Theme::light(); }

}  // namespace opscope
