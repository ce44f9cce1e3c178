#include "app/window/sheets.h"

#include <QGridLayout>
#include <QTimer>

#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/picker.h"
#include "views/controls/widgets.h"
#include "views/inspector/property_sheet.h"
#include "views/pages/registry.h"

namespace opscope {
namespace {

QString keysOf(const QAction& command) {
  QStringList keys;
  for (const QKeySequence& key : command.shortcuts()) keys << key.toString(QKeySequence::NativeText);
  return keys.join(" or ");
}

}  // namespace

QBoxLayout* titledSheet(QWidget& window, const QString& title, int width) {
  auto* overlay = new Overlay(&window, width);
  QBoxLayout* layout = columnIn(overlay->card(), {24, 18, 24, 20}, 12);
  layout->addWidget(heading(title, text_size::kTitle));
  overlay->show();
  return layout;
}

QBoxLayout* centredCard(QWidget* holder) {
  auto* card = withKind(new QFrame, "card");
  card->setFixedWidth(520);
  QBoxLayout* around = columnIn(holder, {8, 8, 8, 8});
  QBoxLayout* row = rowIn(nullptr);
  row->addWidget(card);
  around->addStretch(2);
  around->addLayout(row);
  around->addStretch(3);
  return columnIn(card, {kCardPadding, kCardPadding, kCardPadding, kCardPadding}, 10);
}

void showCommandPalette(QWidget& window) {
  std::vector<Picker::Choice> choices;
  for (QAction* command : commandsIn(window)) {
    choices.push_back({command->text(), keysOf(*command), [alive = QPointer(command)] {
                         if (alive) alive->trigger();
                       }});
  }
  new Picker(&window, "Run a command", std::move(choices));
}

void showKeySheet(QWidget& window) {
  constexpr int kColumns = 2;
  const std::vector<const ViewSpec*> pages = allPages();
  const QString pageKeys = QString("%1 to %2").arg(pages.front()->window.key, pages.back()->window.key);
  QList<std::pair<QString, QString>> lines = {
      {"W, S, Ctrl+wheel", "Zoom about the pointer"},     {"A, D, Shift+drag", "Pan"},
      {"Click, double-click", "Select; select and zoom"}, {"Drag", "Select an area; on the ruler, of all tracks"},
      {"Enter, Shift+Enter", "Next hit, previous hit"},   {pageKeys, "Go to a page"}};
  for (const QAction* command : commandsIn(window)) {
    if (!command->shortcuts().isEmpty() && !command->text().startsWith("Go to "))
      lines.emplace_back(keysOf(*command), command->text());
  }
  auto* grid = new QGridLayout;
  grid->setHorizontalSpacing(16);
  grid->setVerticalSpacing(6);
  const auto rows = static_cast<int>((lines.size() + kColumns - 1) / kColumns);
  for (int index = 0; index < lines.size(); ++index) {
    QLabel* keys = plainLabel(lines[index].first, "muted");
    keys->setFont(monoFont(text_size::kTable));
    grid->addWidget(keys, index % rows, 2 * (index / rows), Qt::AlignRight);
    grid->addWidget(plainLabel(lines[index].second), index % rows, (2 * (index / rows)) + 1);
  }
  titledSheet(window, "Keys and mouse", 900)->addLayout(grid);
}

void showWarnings(QWidget& window, const Profile& profile) {
  auto* sheet = new PropertySheet;
  sheet->restart();
  for (const std::string& warning : profile.warnings) sheet->addBlock(qt(warning), false);
  sheet->moveCursor(QTextCursor::Start);
  sheet->setFixedHeight(static_cast<int>(std::min<size_t>(profile.warnings.size(), 10)) * 40);
  titledSheet(window, "What was repaired or left out", 640)->addWidget(sheet);
}

void showToast(QWidget& window, const QString& text) {
  constexpr int kShownMs = 5000;
  delete window.findChild<QLabel*>("toast");
  QLabel* toast = plainLabel(window.fontMetrics().elidedText(text, Qt::ElideMiddle, window.width() - 96), "toast");
  toast->setObjectName("toast");
  toast->setParent(&window);
  toast->adjustSize();
  toast->show();
  toast->move((window.width() - toast->width()) / 2, window.height() - toast->height() - 24);
  QTimer::singleShot(kShownMs, toast, &QObject::deleteLater);
}

}  // namespace opscope
