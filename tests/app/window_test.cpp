#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QMenu>
#include <QMimeData>
#include <QTest>
#include <QTextBrowser>

#include "app/window/export_dialog.h"
#include "tests/app/window_driver.h"
#include "views/canvas/series_painter.h"
#include "views/canvas/text.h"
#include "views/cards/op_columns.h"
#include "views/controls/style.h"
#include "views/controls/widgets.h"
#include "views/inspector/editor.h"
#include "views/pages/blocks/blocks_page.h"
#include "views/pages/flame/flame_page.h"
#include "views/pages/metrics/metrics_page.h"
#include "views/pages/timeline/timeline_spec.h"

using namespace opscope;
using namespace opscope::test;

class WindowTest : public QObject, WindowDriver {
  Q_OBJECT

 private slots:
  void init() {
    openWindow();
    drop(smallGpuTrace());
  }

  void cleanup() { closeWindow(); }

  void aDropShowsTheTimelineInClassColours() {
    QCOMPARE(window_->windowTitle(), "dropped.json - opscope");
    const QRectF gemm = timeline().rectOf(sliceNamed(state().profile(), "volta_sgemm_64x64"));
    QCOMPARE(timeline().grab().toImage().pixelColor((gemm.topRight() + QPointF(-4, 2)).toPoint()),
             Theme::light().fillOf(OpClass::Matmul));
    QCOMPARE(cell(0, OpColumns::kName), "volta_sgemm_64x64");
  }

  void keysZoomAboutThePointerAndChangeNoNumber() {
    const QPointF pointer = centreOf("mystery");
    const auto report = state().report();
    QTest::mouseMove(window_->windowHandle(), timeline().mapTo(window_.get(), pointer.toPoint()));
    for (int tap = 0; tap < 3; ++tap) press(Qt::Key_W);
    const TimeRange zoomed = timeline().viewport().range();
    QVERIFY(zoomed.length() < 600'000);
    QVERIFY(std::abs(centreOf("mystery").x() - pointer.x()) < 3);
    press(Qt::Key_D);
    QVERIFY(timeline().viewport().range().begin > zoomed.begin);
    press(Qt::Key_0);
    QCOMPARE(timeline().viewport().range(), state().profile().range());
    QCOMPARE(state().report(), report);
  }

  void aRightClickChoosesTheOpThatStartsAStep() {
    const auto chooseAt = [&](QWidget* widget, QPoint point, const QString& entry) {
      QContextMenuEvent event(QContextMenuEvent::Mouse, point, widget->mapToGlobal(point));
      QApplication::sendEvent(widget, &event);
      auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
      QVERIFY(menu != nullptr);
      const QList<QAction*> actions = menu->actions();
      const auto action = std::ranges::find(actions, entry, &QAction::text);
      QVERIFY(action != actions.end());
      QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*action).center());
      settle();
    };
    chooseAt(&timeline(), centreOf("mystery").toPoint(), "Start a step at each “mystery”");
    QCOMPARE(state().profile().stepSource, StepSource::Op);
    QCOMPARE(state().profile().steps.at(0).range.begin, 350'000);
    chooseAt(table().viewport(), table().visualRect(table().model()->index(0, OpColumns::kName)).center(),
             "Start a step at each “volta_sgemm_64x64”");
    QCOMPARE(state().profile().steps.at(0).range.begin, 100'000);
    chooseAt(&timeline(), centreOf("mystery").toPoint(), "Find steps automatically");
    QCOMPARE(state().profile().stepSource, StepSource::Markers);
  }

  void aClickSelectsInspectsAndFollowsFlows() {
    click(&timeline(), centreOf("mystery"));
    QCOMPARE(selectedName(), "mystery");
    const QString details = window_->findChild<QTextBrowser*>()->toPlainText();
    QVERIFY(details.contains("Launched by\taten::add"));
    QVERIFY(details.contains("correlation\t2"));
    QCOMPARE(cell(table().currentIndex().row(), OpColumns::kName), "mystery");
    press(Qt::Key_M, Qt::ShiftModifier);
    QCOMPARE(state().marks().at(0).range, (TimeRange{350'000, 400'000}));
    press(Qt::Key_BracketLeft);
    QCOMPARE(selectedName(), "cudaLaunchKernel");
    press(Qt::Key_Escape);
    QCOMPARE(selectedName(), "");
  }

  void anAreaFillsTheDrawer() {
    press(Qt::Key_Q);
    const QPoint from = centreOf("mystery").toPoint() - QPoint(30, 0);
    QTest::mousePress(&timeline(), Qt::LeftButton, {}, from);
    QTest::mouseMove(&timeline(), from + QPoint(60, 0));
    QTest::mouseRelease(&timeline(), Qt::LeftButton, {}, from + QPoint(60, 0));
    settle();
    QCOMPARE(table().model()->rowCount(), 1);
    QCOMPARE(cell(0, OpColumns::kName), "mystery");
    QCOMPARE(cell(0, OpColumns::kCalls), "1");
    press(Qt::Key_Z);
    QCOMPARE(state().trail().size(), 1U);
    QVERIFY(timeline().viewport().range().length() < 100'000);
  }

  void searchCountsAndStepsThroughHits() {
    press(Qt::Key_Slash);
    QTest::keyClicks(QApplication::focusWidget(), "aten::add");
    press(Qt::Key_Return);
    press(Qt::Key_Return);
    QCOMPARE(window_->findChild<SearchField*>()->status(), "2 of 2, 120\u00A0µs");
    QCOMPARE(state().profile().slices.start[state().selection()], 700'000);
    QCOMPARE(table().model()->rowCount(), 1);
  }

  void aRowLightsItsCallsAndLeadsToTheLongest() {
    press(Qt::Key_3, Qt::ControlModifier);
    click(table().viewport(), {100, 10});
    QCOMPARE(state().highlight()->size(), 2U);
    press(Qt::Key_Return);
    QCOMPARE(pageId(), "timeline");
    QCOMPARE(state().profile().slices.length[state().selection()], 200'000);
  }

  void headersFoldAndPin() {
    const auto headerOf = [&](size_t lane) {
      return QPointF(60, timeline().frame().geometry.plot.top() + timeline().frame().lanes[lane].top + 10);
    };
    click(&timeline(), pinRectOf(timeline().frame(), timeline().frame().lanes[3]).center());
    QVERIFY(timeline().frame().lanes[0].pinned);
    click(&timeline(), headerOf(1));
    QCOMPARE(timeline().frame().lanes.size(), 3U);
  }

  void theOpTableKeepsTheContractOfAnItemModel() {
    const QAbstractItemModelTester tester(table().model());
    const int rows = table().model()->rowCount();
    for (int column = 0; column < table().model()->columnCount(); ++column)
      table().sortByColumn(column, Qt::AscendingOrder);
    state().setGrouping(GroupBy::Class);
    state().setSearch("no such op");
    settle();
    QCOMPARE(table().model()->rowCount(), 0);
    state().setGrouping(GroupBy::Name);
    state().setSearch({});
    settle();
    QCOMPARE(table().model()->rowCount(), rows);
  }

  void aHundredThousandRowsSort() {
    std::vector<std::string> events;
    events.reserve(100'000);
    for (int op = 0; op < 100'000; ++op) events.push_back(slice("op" + std::to_string(op), op * 10, 1 + (op % 7)));
    press(Qt::Key_W, Qt::ControlModifier);
    drop(traceOf(events));
    table().sortByColumn(OpColumns::kName, Qt::DescendingOrder);
    QCOMPARE(table().model()->rowCount(), 100'000);
    QCOMPARE(cell(0, OpColumns::kName), "op99999");
  }

  void aTileSelectsItsSliceAndALogReloadsInPlace() {
    drop(readFile(dataPath("f32_tiny_32x64x32_t2.trace")) + readFile(samplePath("ruy-768.trace")));
    press(Qt::Key_F5);
    QCOMPARE(window_->tabCount(), 3);
    press(Qt::Key_5, Qt::ControlModifier);
    auto* page = window_->currentView()->findChild<BlocksPage*>();
    const Tile& block = *blockMapOf(state().profile()).blocks[2];
    QVERIFY(page->isVisible());
    click(page, page->blocksLayout().rectOf(block).center());
    QCOMPARE(state().selection(), block.slice);
  }

  void exportSavesAPng() {
    press(Qt::Key_E, Qt::ControlModifier);
    QTRY_VERIFY(!window_->findChild<ExportDialog*>()->busy());
    press(Qt::Key_Return);
    auto* dialog = window_->findChild<QFileDialog*>();
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(folder_.filePath("figure"));
    static_cast<QDialog*>(dialog)->accept();
    QCOMPARE(QImage(folder_.filePath("figure.png")).width(), 2560);
  }

  void reloadTakesTheNewFileButKeepsTheOldIfThatIsBroken() {
    writeFile("dropped.json", traceOf({slice("fresh", 0, 1)}));
    press(Qt::Key_F5);
    QCOMPARE(state().profile().opOf(0).name, "fresh");
    writeFile("dropped.json", "");
    press(Qt::Key_F5);
    QCOMPARE(state().profile().opOf(0).name, "fresh");
    QVERIFY(window_->findChild<QLabel*>("toast")->text().contains("is empty"));
  }

  void aPastedReportOpensAndASecondDropAddsToIt() {
    const std::string graph = readFile(dataPath("nd4j_synthetic_odd_names.txt"));
    QGuiApplication::clipboard()->setText(qt(graph));
    press(Qt::Key_V, Qt::ControlModifier);
    QCOMPARE(window_->windowTitle(), "Clipboard - opscope");
    QVERIFY(!window_->currentView()->hasPage(kTimelineView));
    drop(graph, {window_->width() - 50, 300});
    QCOMPARE(window_->tabCount(), 2);
    QCOMPARE(state().profile().executions, 6);
    drop(smallGpuTrace(), {window_->width() - 50, 300});
    QCOMPARE(state().profile().executions, 6);
    QVERIFY(window_->findChild<QLabel*>("toast")->text().contains("cannot be added"));
  }

  void plotsFilterZoomWithTheTimelineAndPin() {
    drop(readFile(samplePath("iree-gpu-synthetic.ireeprof.gz")));
    press(Qt::Key_6, Qt::ControlModifier);
    press(Qt::Key_F);
    QTest::keyClicks(QApplication::focusWidget(), "clock.(comp|mem)");
    press(Qt::Key_Return);
    PlotView& plots = *window_->currentView()->findChild<MetricsPage*>()->findChild<PlotView*>();
    plots.grab();
    QCOMPARE(plots.cards().size(), 1U);
    QCOMPARE(plots.targets().size(), 2U);
    click(plots.viewport(), plots.targets()[0].rect.center());
    const std::vector<Lane> lanes = timeline().lanes().visible(0, 600);
    QVERIFY(lanes[0].pinned);
    QCOMPARE(lanes[0].kind, Lane::Kind::Track);
    QVERIFY(lanes[1].pinned);
    QCOMPARE(lanes[1].kind, Lane::Kind::Series);
    press(Qt::Key_W);
    QVERIFY(timeline().viewport().range() != timeline().viewport().whole());
    QCOMPARE(plots.look()->range, timeline().viewport().range());
  }

  void theOverviewComesFirstAndAFindingLeadsToItsEvidence() {
    QCOMPARE(firstPage_, "overview");
    press(Qt::Key_1, Qt::ControlModifier);
    cards();
    press(Qt::Key_Right);
    press(Qt::Key_Return);
    QCOMPARE(pageId(), "timeline");
    QVERIFY(state().area());
    QCOMPARE(sumOf(deviceActivity(state().profile(), state().scope())).busyShare(), 0.0);
  }

  void aClickZoomsTheFlameAndASearchKeepsThat() {
    press(Qt::Key_4, Qt::ControlModifier);
    const FlameLook& look = window_->findChild<FlamePage*>()->look();
    click(cards().viewport(), cards().targets()[1].rect.center());
    QCOMPARE(state().profile().ops[*look.tree->nodes[look.focus].op].name, "aten::mm");
    state().setSearch("sgemm");
    settle();
    QVERIFY(look.focus != 0);
    QCOMPARE(look.tree->matchingNs, 350'000.0);
    press(Qt::Key_Backspace);
    QCOMPARE(look.focus, 0U);
  }

  void aSourcePathIsOneArgumentOfTheEditor() {
    const QString path = qt(writeFile("-a b;$(c) {line}.py", "pass"));
    qputenv("OPSCOPE_EDITOR", "code --wait");
    QCOMPARE(*editorCommand("-a b;$(c) {line}.py:12", qt(state().profile().file)),
             (QStringList{"code", "--wait", "--goto", path + ":12"}));
    QVERIFY(!editorCommand("/no/such.py:1", {}).ok());
    qputenv("OPSCOPE_EDITOR", "cp {file} {file}.opened");
    QVERIFY(openInEditor(path + ":1", {}).ok());
    QTRY_VERIFY(QFile::exists(path + ".opened"));
  }

  void theKeySheetAndThePaletteListTheSameCommands() {
    addCommand(window_.get(), "A new command", "F9", [] {});
    press(Qt::Key_Question);
    QCOMPARE(std::ranges::count(window_->findChildren<QLabel*>(), "A new command", &QLabel::text), 1);
    press(Qt::Key_Escape);
    press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
    QTest::keyClicks(QApplication::focusWidget(), "go to flame");
    press(Qt::Key_Return);
    QCOMPARE(pageId(), "flame");
  }

  void aSpikeAmongAMillionPointsIsDrawn() {
    Series series;
    for (Ticks time = 0; time < 1'000'000; ++time) series.samples.push_back({time, time == 654'321 ? 100.0 : 1.0});
    QImage image(200, 100, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    SeriesPainter(painter, image.rect(), {0, 1'000'000}, Theme::light())
        .curve({series, SeriesLevels(series)}, ValueAxis::linear({0, 100}, Unit::None, 5), Qt::red,
               SeriesPainter::Style::Line);
    QCOMPARE(image.pixelColor(130, 5), QColor(Qt::red));
    QCOMPARE(image.pixelColor(120, 5), QColor(Qt::white));
  }

  void aBadFileGetsACardInATabOfItsOwn() {
    drop("<b>no</b>");
    QCOMPARE(window_->tabCount(), 2);
    QVERIFY(std::ranges::any_of(window_->currentTab()->findChildren<QLabel*>(), [](const QLabel* label) {
      return label->text().contains("<b>no</b>") && label->textFormat() == Qt::PlainText;
    }));
  }

  void thePaletteRunsCommandsAndTheThemeIsRemembered() {
    press(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
    QTest::keyClicks(QApplication::focusWidget(), "dark");
    press(Qt::Key_Return);
    QVERIFY(currentTheme().isDark);
    applyTheme(Theme::light());
    const MainWindow next;
    QVERIFY(currentTheme().isDark);
  }

  void aFolderOfManyProfilesMakesOnlyTheViewsThatAreShown() {
    std::string path;
    for (int index = 0; index < 200; ++index) path = writeFile("many/run" + std::to_string(index), smallGpuTrace());
    dropPath(std::filesystem::path(path).parent_path());
    // One tab was open before.
    QCOMPARE(window_->tabCount(), 1 + 200);
    QCOMPARE(window_->findChildren<ProfileView*>().size(), 1 + 1);
    press(Qt::Key_Tab, Qt::ControlModifier);
    QVERIFY(state().profile().file.ends_with("run1"));
    QCOMPARE(window_->findChildren<ProfileView*>().size(), 1 + 2);

    auto* tabs = window_->findChild<QTabBar*>();
    QVERIFY(tabs->tabButton(200, QTabBar::RightSide) == nullptr);
    QVERIFY(tabs->tabRect(200).width() > 0);
    tabs->setCurrentIndex(200);
    QTest::mouseClick(tabs->tabButton(200, QTabBar::RightSide), Qt::LeftButton);
    QCOMPARE(window_->tabCount(), 200);
  }
};

QTEST_MAIN(WindowTest)

#include "window_test.moc"
