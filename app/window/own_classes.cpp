#include "app/window/own_classes.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QListWidget>
#include <QPainter>
#include <algorithm>
#include <memory>

#include "app/window/settings.h"
#include "app/window/sheets.h"
#include "model/text/names.h"
#include "model/text/short_names.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/style.h"
#include "views/controls/widgets.h"

namespace opscope {
namespace {

constexpr int kNameRole = Qt::UserRole;

QIcon swatchOf(OpClass opClass) {
  constexpr int kSize = 16;
  constexpr int kScale = 2;
  QPixmap picture(kSize * kScale, kSize * kScale);
  picture.setDevicePixelRatio(kScale);
  picture.fill(Qt::transparent);
  QPainter painter(&picture);
  drawSwatch(painter, {(kSize - kSwatchSize) / 2.0, kSize / 2.0}, opClass, currentTheme());
  painter.end();
  QIcon icon(picture);
  icon.addPixmap(picture, QIcon::Selected);
  return icon;
}

void remember(const std::string& name, std::optional<OpClass> opClass) {
  Settings::update([&](Settings& settings) { settings.setClass(name, opClass); });
}

QListWidget* listOf(const std::vector<NamedClass>& classes) {
  std::vector<std::string_view> names(classes.size());
  std::ranges::transform(classes, names.begin(), [](const NamedClass& one) { return std::string_view(one.name); });
  const ShortNames shortNames(std::move(names));
  auto* list = new QListWidget;
  list->setAccessibleName("Your classes");
  list->setTextElideMode(Qt::ElideMiddle);
  list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  for (const NamedClass& one : classes) {
    auto* item = new QListWidgetItem(swatchOf(one.opClass),
                                     qt(titleOf(one.opClass)) + ":  " + labelOf(shortNames.of(one.name)), list);
    item->setToolTip(plainToolTip(qt(truncated(printable(one.name), 600))));
    item->setData(kNameRole, qt(one.name));
  }
  list->setCurrentRow(0);
  return list;
}

}  // namespace

void addClassChoices(QMenu& menu, const Profile& profile, OpId id, const std::function<void()>& changed) {
  constexpr int kNameWidth = 280;
  const Op& op = profile.ops[id];
  const std::string& name = op.name;
  if (op.section == Section::Unlisted) return;
  const auto choose = [name, changed](std::optional<OpClass> opClass) {
    remember(name, opClass);
    changed();
  };
  QMenu* choices = menu.addMenu(withoutMnemonics(
      "Set the class of “" + menu.fontMetrics().elidedText(labelOf(profile, name), Qt::ElideMiddle, kNameWidth) + "”"));
  for (const OpClass opClass : kOpClasses) {
    const QString title = qt(titleOf(opClass)) + (opClass == op.opClass ? "\tnow" : "");
    choices->addAction(swatchOf(opClass), title, [choose, opClass] { choose(opClass); });
  }
  if (std::ranges::count(Settings::load().classes, name, &NamedClass::name) > 0)
    menu.addAction("Forget your class for it", [choose] { choose(std::nullopt); });
}

void showOwnClasses(QWidget& window, const std::function<void()>& changed) {
  const std::vector<NamedClass> classes = Settings::load().classes;
  QBoxLayout* sheet = titledSheet(window, "Your classes", 640);
  sheet->addWidget(
      paragraph("Right-click an op in the table or on the timeline to set its class. That holds for the ops of this "
                "name in every profile that you open.",
                "muted"));
  if (classes.empty()) return;
  QListWidget* list = listOf(classes);
  sheet->addWidget(list);
  const auto remove = [list, changed] {
    const std::unique_ptr<QListWidgetItem> item(list->takeItem(list->currentRow()));
    if (!item) return;
    remember(item->data(kNameRole).toString().toStdString(), std::nullopt);
    changed();
  };
  list->addAction("Remove", QKeySequence::Delete, list, remove)->setShortcutContext(Qt::WidgetShortcut);
  QBoxLayout* buttons = rowIn(nullptr, {}, 8);
  buttons->addStretch();
  buttons->addWidget(textButton("Copy as a rules file", "", [&window] {
    QGuiApplication::clipboard()->setText(qt(rulesFileOf(Settings::load().classes)));
    showToast(window, "Copied. Save it as a file, and name that after --rules.");
  }));
  buttons->addWidget(textButton("Remove", "", remove));
  sheet->addLayout(buttons);
  list->setFocus();
}

}  // namespace opscope
