#include "views/pages/query/query_page.h"

#include <QAbstractItemView>

#include "app/window/search_field.h"
#include "app/window/settings.h"
#include "tests/app/window_driver.h"

using namespace opscope;
using namespace opscope::test;

class QueryPageTest : public QObject, WindowDriver {
  Q_OBJECT

  QueryPage& page() { return *window_->findChild<QueryPage*>(); }
  QueryEditor& editor() { return *window_->findChild<QueryEditor*>(); }
  FlatTable& table() { return *page().findChild<FlatTable*>(); }

  void click(const QString& text) {
    const QList<QPushButton*> buttons = window_->findChildren<QPushButton*>();
    const auto button =
        std::ranges::find_if(buttons, [&](const QPushButton* one) { return one->isVisible() && one->text() == text; });
    QVERIFY2(button != buttons.end(), qPrintable(text));
    (*button)->click();
  }

  void ask(const QString& query) {
    editor().setPlainText(query);
    QTest::keyClick(&editor(), Qt::Key_Return, Qt::ControlModifier);
  }

  static void acceptCompletion() {
    QTRY_VERIFY(QApplication::activePopupWidget() != nullptr);
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
  }

 private slots:
  void init() {
    openWindow();
    dropPath(casePath("query/kernels.json"));
    press(Qt::Key_Q, Qt::AltModifier);
    settle();
  }
  void cleanup() { closeWindow(); }

  void aRowSelectsItsSliceAndAResultLightsTheTimeline() {
    ask("select name, id from slices where blocks(id) < 108 order by start_ns");
    settle();
    QCOMPARE(page().status(), "2 rows");
    table().setCurrentIndex(table().model()->index(1, 0));
    QCOMPARE(state().profile().opOf(state().selection()).name, "reduce");
    click("Light up the timeline");
    QTRY_COMPARE(pageId(), "timeline");
    QCOMPARE(state().highlight()->size(), 2U);
    press(Qt::Key_Escape);
    QVERIFY(state().highlight() == nullptr);
    QCOMPARE(Settings::load().queries.size(), 1);
  }

  void theIdOfATrackSelectsNoSlice() {
    ask("select id from tracks");
    settle();
    table().setCurrentIndex(table().model()->index(1, 0));
    QCOMPARE(state().selection(), kNoSlice);
  }

  void rowsComeWhileAQueryRunsAndItCanBeStopped() {
    ask("with recursive n(x) as (select 1 union all select x + 1 from n) select x from n where x < 4");
    QTRY_COMPARE(table().model()->rowCount(), 3);
    QVERIFY(page().busy());
    click("Stop");
    QCOMPARE(page().status(), "Stopped after 3 rows.");
    ask("select duraton_ns from slices");
    settle();
    QCOMPARE(page().status(), "no such column: duraton_ns. Did you mean duration_ns?");
  }

  void namesAndKeysAreCompleted() {
    editor().clear();
    QTest::keyClicks(&editor(), "select dur");
    acceptCompletion();
    QTest::keyClicks(&editor(), ", arg(id, 'reg");
    acceptCompletion();
    QCOMPARE(editor().toPlainText(), "select duration_ns, arg(id, 'registers per thread'");
  }

  void theSearchCompletesKeysAndNamesAnUnknownOne() {
    auto* field = window_->findChild<SearchField*>();
    field->setFocus();
    QTest::keyClicks(field, "-arg.reg");
    acceptCompletion();
    QCOMPARE(state().searchText(), "-arg.\"registers per thread\"");
    state().setSearch("grid<108");
    settle();
    QCOMPARE(state().searchError(), "there is no key grid. Did you mean blocks?");
  }

  void opsListsItsCalls() {
    press(Qt::Key_3, Qt::ControlModifier);
    state().setSearch("threads>=256");
    state().setShownArguments({"arg.registers per thread"});
    settle();
    click("List the calls");
    settle();
    QCOMPARE(page().status(), "2 rows");
    QCOMPARE(table().model()->index(0, 8).data().toString(), "200");
  }
};

QTEST_MAIN(QueryPageTest)
#include "query_page_test.moc"
