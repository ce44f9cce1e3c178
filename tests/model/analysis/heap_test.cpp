#include <QTest>
#include <numeric>
#include <random>

#include "model/analysis/memory/heap_bands.h"
#include "model/profile/heap_draft.h"

using namespace opscope;

namespace {

// Twelve sites allocate and free at random, often at one time, over 500 bytes that no entry accounts for.
std::shared_ptr<const Heap> randomHeap(std::mt19937& random, size_t entries) {
  const auto stacks = std::make_shared<Stacks>();
  for (int site = 0; site < 12; ++site) {
    const StackId stack = stacks->under(0, stacks->addFrame({std::to_string(site)}));
    stacks->nodes[stack].site = stacks->names.intern(std::to_string(site));
  }
  HeapDraft draft{.heap = {.owners = Heap::Owners::ByStack, .stacks = stacks}};
  std::vector<HeapDraft::Entry> alive;
  Ticks time = 0;
  int64_t total = 500;
  for (size_t at = 0; at < entries; ++at) {
    time += static_cast<Ticks>(random() % 3);
    HeapDraft::Entry entry{.address = at + 1,
                           .bytes = static_cast<int64_t>(1 + (random() % 1000)),
                           .stack = static_cast<StackId>(random() % 13)};
    if (!alive.empty() && random() % 2 == 0) {
      std::swap(alive[random() % alive.size()], alive.back());
      entry = {.address = alive.back().address, .bytes = -alive.back().bytes};
      alive.pop_back();
    } else {
      alive.push_back(entry);
    }
    entry.time = time;
    entry.total = total += entry.bytes;
    draft.entries.push_back(entry);
  }
  return std::make_shared<const Heap>(replayed(std::move(draft)));
}

}  // namespace

class HeapTest : public QObject {
  Q_OBJECT

 private slots:
  void bandsAreTheSumsOfWhatIsAlive() {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must come again.
    const auto heap = randomHeap(random, 700);
    const HeapBands bands(heap, OwnerBy::Site, heap->times.back());
    for (Moment moment = 0; moment <= heap->last(); ++moment) {
      HeapBands::Bytes expected = {500};
      for (const AllocationId id : stateAt(*heap, moment).alive)
        expected.at(bands.bandOf(id)) += heap->allocations[id].bytes;
      QCOMPARE(bands.bytesAt(moment), expected);
      QCOMPARE(std::accumulate(expected.begin(), expected.end(), int64_t{0}), heap->live[moment]);
    }
  }

  void aPixelShowsTheHighestMomentInIt() {
    std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed): a failure must come again.
    const auto heap = randomHeap(random, 5000);
    const HeapBands bands(heap, OwnerBy::Site, heap->times.back());
    for (int turn = 0; turn < 300; ++turn) {
      const auto begin = static_cast<Ticks>(random() % 4000);
      const Ticks end = begin + 1 + static_cast<Ticks>(random() % (turn % 2 == 0 ? 5 : 3000));
      QCOMPARE(bands.highestIn({begin, end}), heap->peak(heap->momentAt(begin - 1), heap->momentAt(end)));
    }
  }
};

QTEST_GUILESS_MAIN(HeapTest)
#include "heap_test.moc"
