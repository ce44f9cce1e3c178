#include <QClipboard>
#include <QListWidget>
#include <QMenu>
#include <QTest>

#include "app/window/settings.h"
#include "tests/app/window_driver.h"
#include "views/controls/overlay.h"

using namespace opscope;
using namespace opscope::test;

namespace {

// The kernel's name is no regular expression, rich text or mnemonic, though it looks like each.
constexpr const char* kOddName = "<b>push(a+&.*";
constexpr const char* kTrace =
    "[{\"ph\":\"X\",\"cat\":\"kernel\",\"name\":\"<b>push(a+&.*\",\"pid\":0,\"tid\":7,\"ts\":0,\"dur\":90},"
    "{\"ph\":\"X\",\"cat\":\"kernel\",\"name\":\"<b>push(a+&.*2\",\"pid\":0,\"tid\":7,\"ts\":100,\"dur\":50}]";

}  // namespace

class OwnClassesTest : public QObject, WindowDriver {
  Q_OBJECT

  void rightClick(QWidget* widget, QPoint at) {
    QContextMenuEvent event(QContextMenuEvent::Mouse, at, widget->mapToGlobal(at));
    QApplication::sendEvent(widget, &event);
  }

  void choose(const QString& entry) {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QVERIFY(menu != nullptr);
    const QList<QAction*> actions = menu->findChildren<QAction*>();
    const auto action = std::ranges::find(actions, entry, &QAction::text);
    QVERIFY2(action != actions.end(), qPrintable(entry));
    (*action)->trigger();
    menu->close();
    settle();
  }

  void pressButton(const QString& text) {
    const QList<QPushButton*> buttons = window_->findChildren<QPushButton*>();
    const auto button = std::ranges::find(buttons, text, &QPushButton::text);
    QVERIFY2(button != buttons.end(), qPrintable(text));
    (*button)->click();
    settle();
  }

  OpClass classOf(const char* name) { return state().profile().opOf(sliceNamed(state().profile(), name)).opClass; }

  void makeCommunication() {
    rightClick(&timeline(), centreOf(kOddName).toPoint());
    choose("Communication");
  }

 private slots:
  void init() {
    openWindow();
    drop(kTrace);
  }

  void cleanup() { closeWindow(); }

  void aSliceGetsItsClassAndNoOtherDoes() {
    makeCommunication();
    QCOMPARE(classOf(kOddName), OpClass::Comm);
    QCOMPARE(classOf("<b>push(a+&.*2"), OpClass::Other);
    QCOMPARE(state().report()->devices->commNs, 90'000);
    QCOMPARE(pageId(), "timeline");
  }

  void aRowGetsItsClassAndLosesItAgain() {
    const auto rightClickRow = [&] {
      rightClick(table().viewport(), table().visualRect(table().model()->index(0, 0)).center());
    };
    rightClickRow();
    choose("Attention");
    QCOMPARE(classOf(kOddName), OpClass::Attention);
    rightClickRow();
    choose("Forget your class for it");
    QCOMPARE(classOf(kOddName), OpClass::Other);
  }

  void otherTabsAndLaterWindowsFollow() {
    dropPath(writeFile("second.json", kTrace));
    press(Qt::Key_2, Qt::ControlModifier);
    makeCommunication();
    window_->findChild<QTabBar*>()->setCurrentIndex(0);
    settle();
    QCOMPARE(classOf(kOddName), OpClass::Comm);
    window_ = std::make_unique<MainWindow>();
    window_->show();
    dropPath(writeFile("third.json", kTrace));
    QCOMPARE(classOf(kOddName), OpClass::Comm);
  }

  void theSheetListsCopiesAndRemovesThem() {
    makeCommunication();
    rightClick(&timeline(), centreOf(kOddName).toPoint());
    choose("Your classes…");
    QCOMPARE(window_->findChild<Overlay*>()->findChild<QListWidget*>()->item(0)->text(),
             QString("Communication:  ") + kOddName);
    pressButton("Copy as a rules file");
    const auto copied = ClassRules::parse(QGuiApplication::clipboard()->text().toStdString());
    QVERIFY(copied.ok());
    QCOMPARE(copied->classOf({.name = kOddName}), OpClass::Comm);
    pressButton("Remove");
    QCOMPARE(classOf(kOddName), OpClass::Other);
    QVERIFY(Settings::load().classes.empty());
  }

  void theStoredKeysStay() {
    QSettings stored;
    stored.setValue("classes/size", 1);
    stored.setValue("classes/1/name", kOddName);
    stored.setValue("classes/1/class", "conv");
    press(Qt::Key_F5);
    QCOMPARE(classOf(kOddName), OpClass::Conv);
  }
};

QTEST_MAIN(OwnClassesTest)
#include "own_classes_test.moc"
