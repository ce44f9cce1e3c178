#include "model/derive/derive.h"

#include <QTest>

#include "model/derive/owners.h"
#include "model/profile/profile_builder.h"

using namespace opscope;

namespace {

Profile built(ProfileBuilder builder) {
  Profile profile = std::move(builder).finish({}).value();
  derive(profile);
  return profile;
}

// Slices in a row, whose links all share one key.
Profile flowThrough(const std::vector<Link::Role>& roles) {
  ProfileBuilder builder;
  TrackDraft& track = builder.addTrack(builder.addGroup({"Host"}), "Thread");
  const OpId op = builder.addOp({.name = "op"});
  for (const Link::Role role : roles) {
    track.slices.append({10 * std::ssize(track.slices), 5, op});
    track.linkLastSlice(1, role);
  }
  return built(std::move(builder));
}

}  // namespace

class DeriveTest : public QObject {
  Q_OBJECT

 private slots:
  void aKeyThatIsUsedAgainStartsANewFlow() {
    using enum Link::Role;
    const Profile profile = flowThrough({Out, Out, In, Out, Through, In, In});
    QCOMPARE(std::vector(profile.flows.begin(), profile.flows.end()),
             (std::vector<Edge>{{0, 2}, {1, 2}, {3, 4}, {4, 5}, {4, 6}}));
  }

  void aCrowdOfSendersAndReceiversDoesNotCostItsSquare() {
    std::vector roles(2000, Link::Role::Out);
    roles.resize(4000, Link::Role::In);
    const Profile profile = flowThrough(roles);
    QCOMPARE(profile.flows.into(2000).size(), 2000U);
    QCOMPARE(profile.flows.size(), 2000U + (1999 * 16));
  }

  void eachSliceOfAStackIsVisitedOnce() {
    constexpr SliceId kDepth = 500;
    ProfileBuilder builder;
    TrackDraft& track = builder.addTrack(builder.addGroup({"Host"}), "Thread");
    const OpId op = builder.addOp({.name = "frame"});
    for (Ticks level = 0; level < kDepth; ++level) track.slices.append({level, 2 * (kDepth - level), op});
    const Profile profile = built(std::move(builder));
    SliceId visits = 0;
    Owners depths(profile, [&](SliceId /*slice*/, uint32_t outer) {
      ++visits;
      return outer == Owners::kNone ? 0 : outer + 1;
    });
    for (SliceId slice = kDepth; slice-- > 0;) QCOMPARE(depths.of(slice), slice);
    QCOMPARE(visits, kDepth);
  }
};

QTEST_GUILESS_MAIN(DeriveTest)
#include "derive_test.moc"
