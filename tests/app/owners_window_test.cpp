#include <QLineEdit>
#include <QPushButton>
#include <QTest>

#include "app/window/settings.h"
#include "tests/app/window_driver.h"
#include "views/inspector/property_sheet.h"
#include "views/pages/compare/compare_spec.h"
#include "views/pages/timeline/hit_test.h"

using namespace opscope;
using namespace opscope::test;

class OwnersWindowTest : public QObject, WindowDriver {
  Q_OBJECT

  QString inspectorText() { return window_->findChild<PropertySheet*>()->toPlainText(); }

  void clickButton(const QString& text) {
    const QList<QPushButton*> buttons = window_->findChildren<QPushButton*>();
    const auto button =
        std::ranges::find_if(buttons, [&](const QPushButton* one) { return one->isVisible() && one->text() == text; });
    QVERIFY2(button != buttons.end(), qPrintable(text));
    click(*button, (*button)->rect().center());
  }

  // The host is done long before its kernels run.
  void dropLateKernels() {
    drop(traceOf({slice("forward", 0, 100, "user_annotation"), launched("gemm", 10, 500, 300, 1),
                  launched("relu", 50, 800, 100, 2), launched("later", 200, 900, 50, 3)}));
  }

  void selectHostRange() {
    const Profile& profile = state().profile();
    state().setArea(Area{{0, 100'000}, {profile.trackOf(sliceNamed(profile, "forward"))}});
    settle();
  }

 private slots:
  void init() { openWindow(); }
  void cleanup() { closeWindow(); }

  void aHostSliceShowsAndSelectsWhatItLaunched() {
    dropLateKernels();
    const QStringList lines =
        hoverCardFor(hitTest(timeline().frame(), centreOf("forward")), state().document()).value().lines;
    QCOMPARE(lines.filter(u"400\u00A0µs on the device, in 2 kernels").size(), 1);
    click(&timeline(), centreOf("forward"));
    QVERIFY(inspectorText().contains("in 2 kernels"));
    press(Qt::Key_L);
    QCOMPARE(state().pickedOp()->row.selfNs, 400'000.0);
    QVERIFY(state().viewport().range().begin > 400'000);
    QVERIFY(state().viewport().range().end >= 900'000);
  }

  void aRangeOfTheHostOffersItsWork() {
    for (const char* button : {"Show the work that it launched", "Device ops"}) {
      dropLateKernels();
      selectHostRange();
      QCOMPARE(state().report()->section, Section::HostOps);
      clickButton(button);
      QCOMPARE(state().report()->section, Section::DeviceOps);
      QCOMPARE(state().report()->breakdown.selfNs, 400'000.0);
    }
  }

  void oneClickOnTheOverviewGivesAnOperatorsShapes() {
    window_->resize(1440, 1400);
    dropPath(casePath("attribution/made-up-batch-sizes"));
    const size_t targets = cards().targets().size();
    for (size_t index = 0;
         index < targets && (state().pickedOp() == nullptr || state().pickedOp()->by != GroupBy::Operator); ++index) {
      state().setScope({});
      press(Qt::Key_1, Qt::ControlModifier);
      Action(cards().targets().at(index).action)(state());
      settle();
    }
    QCOMPARE(state().pickedOp()->row.name, "aten::mm");
    QVERIFY(inspectorText().contains("float[8,64], float[64,128]"));
  }

  void compareGoesByOperatorWhereFewKernelsMatch() {
    const auto groupingAgainst = [&](const char* baseline) {
      dropPath(casePath("attribution/made-up-vendor-b.json"));
      window_->currentTab()->compareWith({qt(casePath(baseline))});
      settle();
      return window_->currentView()->options().as<CompareOptions>().by;
    };
    QCOMPARE(groupingAgainst("attribution/made-up-vendor-a.json"), std::optional(GroupBy::Operator));
    QCOMPARE(groupingAgainst("attribution/made-up-vendor-b.json"), std::nullopt);
  }

  void typedPeaksAreRememberedByDevice() {
    const std::string path = casePath("attribution/peaks.json");
    dropPath(path);
    press(Qt::Key_7, Qt::ControlModifier);
    const QList<QLineEdit*> fields = window_->currentView()->findChildren<QLineEdit*>();
    QCOMPARE(fields.at(0)->placeholderText(), "989.4");
    QTest::keyClicks(fields[0], "500");
    QTest::keyClick(fields[0], Qt::Key_Return);
    settle();
    QCOMPARE(Settings::load().peaks.at("H100 SXM").flopsPerSecond, std::optional(5e14));
    dropPath(path);
    QCOMPARE(state().profile().givenPeaks.flopsPerSecond, std::optional(5e14));
    dropPath(casePath("attribution/made-up-devices.json"));
    QCOMPARE(state().profile().givenPeaks, Peaks());
  }
};

QTEST_MAIN(OwnersWindowTest)
#include "owners_window_test.moc"
