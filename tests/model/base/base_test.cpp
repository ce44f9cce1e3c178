#include <QTest>
#include <numeric>
#include <random>
#include <thread>

#include "model/base/parallel.h"
#include "model/base/sorting.h"

using namespace opscope;

class BaseTest : public QObject {
  Q_OBJECT

 private slots:
  void runsAreSortedAsAStableSortWould() {
    using Entry = std::pair<int, size_t>;
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
    for (int turn = 0; turn < 300; ++turn) {
      std::vector<Entry> values(random() % 200);
      const unsigned disorder = 1 + (random() % 60);
      for (size_t index = 0; index < values.size(); ++index)
        values[index] = {(index / 3) + (random() % disorder), index};
      std::vector<Entry> expected = values;
      std::ranges::stable_sort(expected, {}, &Entry::first);
      sortRuns(values, {}, &Entry::first);
      QCOMPARE(values, expected);
      const int wanted = static_cast<int>(random() % 130) - 2;
      const auto guess = values.cbegin() + static_cast<ptrdiff_t>(random() % (values.size() + 1));
      QVERIFY(lowerBoundNear(values, guess, wanted, &Entry::first) ==
              std::ranges::lower_bound(values, wanted, {}, &Entry::first));
    }
  }

  void aPipelineCommitsInOrderAndEndsAtAnException() {
    qputenv("OPSCOPE_THREADS", "4");
    for (const int failing : {-1, 77}) {
      std::vector<int> pieces(6);
      std::vector<int> committed;
      int next = 0;
      bool threw = false;
      try {
        runPipeline(pieces.size(),
                    {.take = [&](size_t slot) { return (pieces[slot] = next++) < 200; },
                     .prepare =
                         [&](size_t slot) {
                           if (pieces[slot] == failing) throw std::runtime_error("planted");
                           std::this_thread::sleep_for(std::chrono::microseconds(pieces[slot] * 37 % 300));
                         },
                     .commit = [&](size_t slot) { committed.push_back(pieces[slot]); }});
      } catch (const std::runtime_error&) {
        threw = true;
      }
      std::vector<int> expected(threw ? std::min<size_t>(committed.size(), failing) : 200);
      std::iota(expected.begin(), expected.end(), 0);
      QCOMPARE(threw, failing >= 0);
      QCOMPARE(committed, expected);
    }
  }
};

QTEST_GUILESS_MAIN(BaseTest)
#include "base_test.moc"
