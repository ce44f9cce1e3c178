#include "model/producers/launch_sizes.h"

#include <QTest>

using namespace opscope;

class LaunchSizesTest : public QObject {
  Q_OBJECT

 private slots:
  void eachProfilersSpellingGivesTheSame() {
    const std::vector<std::vector<Property>> spellings = {
        {{"blocks per SM", "0.1"}, {"grid", "[3, 2, 1]"}, {"block", "[64, 2, 1]"}},
        {{"gridX", "3"}, {"gridY", "2"}, {"gridZ", "1"}, {"blockX", "64"}, {"blockY", "2"}, {"blockZ", "1"}},
        {{"grid_x", "6"}, {"block_x", "128"}},
        {{"kernel_details", "regs:32 grid:3,2,1 block:64,2,1 occ_pct:50"}},
        {{"workgroups", "3×2×1"}, {"workgroup size", "64×2×1"}},
        // ROCm's grid counts threads, and its last group may be partial.
        {{"grid_size_x", "130"}, {"grid_size_y", "4"}, {"workgroup_size_x", "64"}, {"workgroup_size_y", "2"}},
        {{"grid_size", "768"}, {"workgroup_size", "128"}}};
    for (const std::vector<Property>& arguments : spellings) {
      QVERIFY2(launchSizeOf(arguments).blocks == 6, arguments[0].name.c_str());
      QVERIFY2(launchSizeOf(arguments).threads == 128, arguments[0].name.c_str());
    }
  }

  void aSizeThatIsMissingOrAbsurdIsUnknown() {
    for (const char* grid : {"[]", "[0, 1, 1]", "[99999999999, 99999999999, 1]"})
      QVERIFY2(!launchSizeOf(std::vector<Property>{{"grid", grid}}).blocks, grid);
  }
};

QTEST_GUILESS_MAIN(LaunchSizesTest)
#include "launch_sizes_test.moc"
