#include <QAbstractButton>
#include <QApplication>
#include <QFile>
#include <QLineEdit>
#include <QSlider>
#include <QTest>
#include <map>
#include <memory>
#include <set>

#include "model/analysis/memory/heap_summary.h"
#include "model/session/hlo_study.h"
#include "model/session/memory_study.h"
#include "model/session/opening.h"
#include "tests/support/profiles.h"
#include "views/canvas/text.h"
#include "views/cards/card_view.h"
#include "views/cards/op_columns.h"
#include "views/controls/flat_table.h"
#include "views/controls/style.h"
#include "views/figures/rendering.h"
#include "views/pages/blocks/blocks_painter.h"
#include "views/pages/compare/compare_spec.h"
#include "views/pages/flame/flame_spec.h"
#include "views/pages/metrics/metrics_spec.h"
#include "views/pages/ops/op_table.h"
#include "views/pages/ops/ops_spec.h"
#include "views/pages/path/path_spec.h"
#include "views/pages/query/query_spec.h"
#include "views/pages/ranks/ranks_spec.h"
#include "views/pages/registry.h"
#include "views/pages/roofline/roofline_spec.h"
#include "views/pages/steps/steps_spec.h"
#include "views/pages/timeline/timeline_spec.h"
#include "views/pages/timeline/timeline_view.h"

using namespace opscope;
using namespace opscope::test;

namespace {

// A page by itself, with a view state of its own.
struct Stage {
  Stage(const ViewSpec& view, const Document& document) : state(document), page(view.window.make(state)) {
    page->resize(1200, 300);
  }

  void show() {
    page->show();
    settle();
  }

  void settle() {
    QTRY_VERIFY_WITH_TIMEOUT(!state.busy() && !page->busy(), 60'000);
    QApplication::processEvents();
  }

  void clickButton(const QString& text) {
    const QList<QAbstractButton*> buttons = page->findChildren<QAbstractButton*>();
    const auto button = std::ranges::find_if(
        buttons, [&](const QAbstractButton* one) { return one->isVisible() && one->text() == text; });
    QVERIFY2(button != buttons.end(), qPrintable(text));
    (*button)->click();
    settle();
  }

  void clickTarget(size_t index) {
    settle();
    auto* cards = page->findChild<CardView*>();
    cards->grab();
    Action(cards->targets().at(index).action)(state);
    settle();
  }

  // From one part in `first` of the profile to one in `last`.
  TimeRange part(Ticks first, Ticks last) const {
    return {state.profile().duration / first, state.profile().duration / last};
  }

  // The buttons that are on, the texts of the fields and the places of the sliders.
  QStringList controls() const {
    QStringList shown;
    for (const QWidget* widget : page->findChildren<QWidget*>()) {
      if (!widget->isVisible()) continue;
      if (const auto* button = qobject_cast<const QAbstractButton*>(widget); button != nullptr && button->isChecked())
        shown << button->text();
      if (const auto* field = qobject_cast<const QLineEdit*>(widget)) shown << field->text();
      if (const auto* slider = qobject_cast<const QSlider*>(widget)) shown << QString::number(slider->value());
    }
    return shown;
  }

  ViewState state;
  std::unique_ptr<Page> page;
};

template <typename Own>
bool haveTheSame(const ViewOptions& one, const ViewOptions& other) {
  return one.as<Own>() == other.as<Own>();
}

struct Case {
  const char* sample;
  const char* baseline = nullptr;
  void (*change)(Stage& stage);
  bool (*haveTheSameOwn)(const ViewOptions&, const ViewOptions&) = nullptr;  // Null for a view that has none.
};

void changeOverview(Stage& stage) {
  stage.state.enterStep(stage.state.profile().steps.at(1));
  stage.state.setSearch("class:matmul");
}

void changeTimeline(Stage& stage) {
  stage.state.setSearch("class:matmul");
  stage.state.changeViewport([&](Viewport& viewport) { viewport.show(stage.part(9, 2)); });
  stage.state.changeMarks(
      [&](std::vector<Mark>& marks) { marks = {{stage.part(8, 7), true}, {stage.part(5, 4), false}}; });
  stage.state.changeLanes([](Lanes& lanes) {
    lanes.toggleLibraryFrames();
    lanes.togglePin({Lane::Kind::Track, 1});
    lanes.toggleFold(*lanes.findScrolling(Lane::Kind::Group, 1));
  });
  static_cast<TimelineView&>(*stage.page).scrollBy(40);
  stage.state.setLightsPath(true);
  QCOMPARE(stage.page->options().as<TimelineOptions>().scroll, 40);
  QCOMPARE(stage.page->options().as<TimelineOptions>().lanes.flipped.size(), 1U);
}

void changeSteps(Stage& stage) {
  auto* table = stage.page->findChild<FlatTable*>();
  table->sortByColumn(1, Qt::DescendingOrder);
  table->selectRow(table->model()->rowCount() - 1);
  QCOMPARE(stage.page->options().as<StepsOptions>().focus, std::optional<size_t>(0));
}

void changePath(Stage& stage) {
  stage.state.tryChange(Change::speedup("op:DataLoader=2").value());
  stage.state.tryChange(Change::withoutSync("aten::item").value());
  stage.page->findChild<QSlider*>()->triggerAction(QSlider::SliderToMaximum);
  QCOMPARE(stage.page->options().as<PathOptions>().changes.at(0).factor, Change::kFree);
}

void changeOps(Stage& stage) {
  stage.state.setArea(Area{stage.part(7, 2), {0}});
  stage.state.setSection(Section::HostSpans);
  stage.state.setGrouping(Grouping("arg.Sequence number"));
  stage.state.setShownArguments({"arg.Ev Idx"});

  stage.page->findChild<OpTable*>()->sortByColumn(OpColumns::kCalls, Qt::AscendingOrder);
}

void changeFlame(Stage& stage) {
  stage.state.setArea(Area{stage.part(9, 1)});
  stage.clickButton("Calls");
  stage.clickButton("Bottom-up");
  stage.clickTarget(2);
  QVERIFY(stage.page->options().as<FlameOptions>().focus > 0);
}

void changeBlocks(Stage& stage) {
  stage.state.setArea(Area{stage.part(9, 1)});
  stage.clickButton("Order");
  stage.clickButton("Show the path");
  stage.page->findChild<QSlider*>()->setValue(617);
}

void changeMetrics(Stage& stage) {
  stage.state.changeViewport([&](Viewport& viewport) { viewport.show(stage.part(9, 2)); });
  stage.page->findChild<QLineEdit*>()->setText("clock|energy");
  stage.clickButton("Growth");
}

void changeMemory(Stage& stage) {
  stage.state.changeViewport([&](Viewport& viewport) { viewport.show(stage.part(9, 2)); });
  stage.page->showOnly(qt(placeInMemory(0, 400)));
  stage.settle();
  stage.clickButton(qt(titleOf(OwnerBy::Stack)));
  QCOMPARE(stage.page->options().as<MemoryOptions>().moment, std::optional<Moment>(400));
}

void changeHlo(Stage& stage) {
  stage.page->findChild<QLineEdit*>()->setText("dot");
  stage.clickTarget(0);
  QVERIFY(!stage.page->options().as<HloOptions>().instruction.empty());
}

void changeQuery(Stage& stage) { stage.page->showOnly("select name from tracks"); }

void changeRoofline(Stage& stage) {
  stage.state.setSearch("mm");
  const QList<QLineEdit*> fields = stage.page->findChildren<QLineEdit*>();
  fields.at(0)->setText("1.25");
  fields.at(1)->setText("40");
}

void changeRanks(Stage& stage) { stage.clickButton(qt(titleOf(Heat::StepTime))); }

void changeCompare(Stage& stage) {
  stage.state.setSearch("aten");
  stage.clickTarget(0);
  QVERIFY(stage.page->options().as<CompareOptions>().openRow > 0);
  stage.clickButton("All");
  stage.clickButton("Timelines");
}

const std::map<std::string_view, Case>& cases() {
  constexpr const char* kTorch = "pytorch-transformer.json.gz";

  static const std::map<std::string_view, Case> kCases = {
      {"overview", {.sample = kTorch, .change = changeOverview}},
      {"timeline", {.sample = "pytorch-ddp", .change = changeTimeline, .haveTheSameOwn = haveTheSame<TimelineOptions>}},
      {"steps",
       {.sample = "pytorch-gpu-synthetic.json.gz", .change = changeSteps, .haveTheSameOwn = haveTheSame<StepsOptions>}},
      {"path",
       {.sample = "pytorch-gpu-synthetic.json.gz", .change = changePath, .haveTheSameOwn = haveTheSame<PathOptions>}},
      {"ops", {.sample = kTorch, .change = changeOps, .haveTheSameOwn = haveTheSame<OpsOptions>}},
      {"flame",
       {.sample = "jax-transformer.xplane.pb.gz", .change = changeFlame, .haveTheSameOwn = haveTheSame<FlameOptions>}},
      {"blocks", {.sample = "ruy-768.trace", .change = changeBlocks, .haveTheSameOwn = haveTheSame<BlocksLook>}},
      {"metrics",
       {.sample = "iree-gpu-synthetic.ireeprof.gz",
        .change = changeMetrics,
        .haveTheSameOwn = haveTheSame<MetricsOptions>}},
      {"memory",
       {.sample = "pytorch-oom-synthetic.pickle.gz",
        .change = changeMemory,
        .haveTheSameOwn = haveTheSame<MemoryOptions>}},
      {"hlo",
       {.sample = "jax-transformer.xplane.pb.gz", .change = changeHlo, .haveTheSameOwn = haveTheSame<HloOptions>}},
      {"query", {.sample = kTorch, .change = changeQuery, .haveTheSameOwn = haveTheSame<QueryOptions>}},
      {"roofline", {.sample = kTorch, .change = changeRoofline, .haveTheSameOwn = haveTheSame<RooflineOptions>}},
      {"ranks", {.sample = "pytorch-ddp", .change = changeRanks, .haveTheSameOwn = haveTheSame<RanksOptions>}},
      {"compare",
       {.sample = "pytorch-pair/slower.json.gz",
        .baseline = "pytorch-pair/base.json.gz",
        .change = changeCompare,
        .haveTheSameOwn = haveTheSame<CompareOptions>}}};
  return kCases;
}

Document opened(const Case& one) {
  Origin origin{samplePath(one.sample)};
  if (one.baseline != nullptr) origin.baselines = {samplePath(one.baseline)};
  Progress progress;
  return openDocuments(origin, {}, progress).documents.at(0);
}

void compareOptions(const Case& one, const ViewOptions& seen, const ViewOptions& expected) {
  QCOMPARE(seen.scope.range, expected.scope.range);
  QCOMPARE(seen.scope.tracks, expected.scope.tracks);
  QCOMPARE(seen.scope.filter.text(), expected.scope.filter.text());
  QCOMPARE(seen.scope.byLaunch, expected.scope.byLaunch);
  QCOMPARE(seen.own.has_value(), one.haveTheSameOwn != nullptr);
  if (one.haveTheSameOwn != nullptr) QVERIFY(one.haveTheSameOwn(seen, expected));
}

}  // namespace

class PageStateTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase() { applyTheme(Theme::light()); }
  void cleanup() { LatestJob::waitForAll(); }

  void noTwoViewsClash() {
    std::set<std::string_view> ids;
    std::set<int> placesInReport;
    for (const ViewSpec* view : allViews()) {
      QVERIFY2(ids.insert(view->id).second, view->title);
      QVERIFY2(view->report.order == 0 || placesInReport.insert(view->report.order).second, view->title);
    }
    std::set<std::string_view> keys;
    std::set<int> placesOnRail;
    for (const ViewSpec* page : allPages()) {
      QVERIFY2(keys.insert(page->window.key).second, page->title);
      QVERIFY2(placesOnRail.insert(page->window.order).second, page->title);
      QVERIFY2(QFile::exists(":/icons/" + qt(page->id) + ".svg"), page->title);
    }
  }

  void whatIsReadCanBeApplied_data() {
    QTest::addColumn<QString>("id");
    for (const ViewSpec* page : allPages()) QTest::newRow(page->title) << qt(page->id);
  }

  void whatIsReadCanBeApplied() {
    QFETCH(const QString, id);
    const ViewSpec& view = *findView(id.toStdString());
    QVERIFY2(cases().contains(view.id), "Each page needs a case that changes its state.");
    const Case& one = cases().at(view.id);
    const Document document = opened(one);
    const auto pictureOf = [&](const ViewOptions& options) {
      return renderSvg(figureFor(document, view, options), {});
    };

    Stage used(view, document);
    used.show();
    const ViewOptions first = used.page->options();
    const QStringList firstControls = used.controls();
    one.change(used);
    used.settle();
    const ViewOptions changed = used.page->options();
    QVERIFY(pictureOf(changed) != pictureOf(first));
    if (one.haveTheSameOwn != nullptr) QVERIFY(!one.haveTheSameOwn(changed, first));

    // Before it is first shown.
    Stage fresh(view, document);
    fresh.page->apply(changed);
    fresh.show();
    compareOptions(one, fresh.page->options(), changed);
    QCOMPARE(pictureOf(fresh.page->options()), pictureOf(changed));
    QCOMPARE(fresh.controls(), used.controls());

    // And back, on one that is in use.
    used.page->apply(first);
    used.settle();
    compareOptions(one, used.page->options(), first);
    QCOMPARE(used.controls(), firstControls);
  }
};

QTEST_MAIN(PageStateTest)
#include "page_state_test.moc"
