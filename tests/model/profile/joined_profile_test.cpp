#include "model/profile/joined_profile.h"

#include <QTest>

#include "model/derive/derive.h"
#include "model/profile/profile_builder.h"

using namespace opscope;

namespace {

// A call that launches a kernel, which has a block and a reading of `measure`.
std::shared_ptr<const Profile> rankWith(const std::string& measure, double value) {
  ProfileBuilder builder;
  TrackDraft& host = builder.addTrack(builder.addGroup({"Host"}), "Thread");
  host.slices.append({0, 5, builder.addOp({.name = "launch"})});
  host.linkLastSlice(7, Link::Role::Launch);
  host.linkLastSlice(8, Link::Role::Out);
  TrackDraft& device = builder.addTrack(builder.addGroup({"GPU", Side::Device}), "Stream");
  device.slices.append({10, 5, builder.addOp({.name = "kernel", .side = Side::Device})});
  device.linkLastSlice(7, Link::Role::Launched);
  device.linkLastSlice(8, Link::Role::In);
  device.tileLastSlice({.rows = {0, 4}, .columns = {0, 8}});
  device.readings.append({0, builder.addMeasure({measure}), value});
  device.collectives.append({0, builder.addCollectiveCall({.group = measure})});
  Profile profile = std::move(builder).finish({}).value();
  derive(profile);
  return std::make_shared<const Profile>(std::move(profile));
}

}  // namespace

class JoinedProfileTest : public QObject {
  Q_OBJECT

 private slots:
  void eachRankKeepsWhatItsSlicesHad() {
    const std::vector parts = {rankWith("cycles", 1), rankWith("misses", 2), rankWith("cycles", 3)};
    ProfileJoiner joiner;
    for (size_t rank = 0; rank < parts.size(); ++rank)
      QVERIFY(joiner.add(*parts[rank], {"Rank " + std::to_string(rank)}).ok());
    const Profile whole = std::move(joiner).finish();
    QCOMPARE(whole.measures.size(), 2U);
    for (SliceId rank = 0; rank < parts.size(); ++rank) {
      const SliceId kernel = 2 * rank;
      const SliceId call = kernel + 1;
      const std::string& measure = parts[rank]->measures[0].name;
      QCOMPARE(whole.tiles.of(kernel).size(), 1U);
      QVERIFY(whole.tracks[whole.trackOf(kernel)].takesBlocks);
      QCOMPARE(whole.readings.of(kernel).size(), 1U);
      QCOMPARE(whole.readings.of(kernel)[0].value, rank + 1);
      QCOMPARE(whole.measures[whole.readings.of(kernel)[0].measure].name, measure);
      QCOMPARE(whole.collectiveCalls[whole.collectives.of(kernel)[0].call].group, measure);
      for (const Edges* edges : {&whole.launches, &whole.flows}) {
        QCOMPARE(edges->into(kernel).size(), 1U);
        QCOMPARE(edges->into(kernel)[0].from, call);
        QCOMPARE(edges->outOf(call).size(), 1U);
        QCOMPARE(edges->outOf(call)[0].to, kernel);
      }
    }
  }
};

QTEST_GUILESS_MAIN(JoinedProfileTest)
#include "joined_profile_test.moc"
