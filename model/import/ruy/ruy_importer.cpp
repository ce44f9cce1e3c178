#include "model/import/ruy/ruy_importer.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/base/errors.h"
#include "model/import/ruy/block_trace.h"
#include "model/io/lines.h"
#include "model/text/strings.h"

namespace opscope::ruy {
namespace {

constexpr std::string_view kLoggingTracer = "Ruy trace for thread ";

class TraceAssembler {
 public:
  TraceAssembler(const BlockTrace& trace, ProfileBuilder& builder) : trace_(trace), builder_(builder) {
    for (const ThreadLog& thread : trace.threads) {
      for (const Pack& pack : thread.packs) packed_.try_emplace({pack.kind, pack.range.begin}, pack.end);
    }
  }

  void run() {
    const std::string shape = fmt::format("{}×{}", trace_.rows, trace_.columns);
    builder_.setLabel(shape);
    builder_.addFact("Result", shape + ", rounded up to the kernel's width");
    const GroupId group = builder_.addGroup({"Product " + shape});
    for (size_t number = 0; number < trace_.threads.size(); ++number) {
      track_ = &builder_.addTrack(group, fmt::format("Thread {}", number));
      track_->track.takesBlocks = true;
      if (number == 0) add(setUp_, 0, trace_.execute);
      addThread(trace_.threads[number]);
    }
    if (!trace_.ended)
      builder_.warn("The trace is cut short: it has no End line, and only the finished blocks were kept.");
    if (trace_.badLines.count > 0)
      builder_.warn(trace_.badLines.warning("Skipped damaged lines, so times near them may be wrong", "line"));
    if (lostBlocks_ > 0)
      builder_.warn(fmt::format("Left out {} finished blocks whose start or place is missing.", lostBlocks_));
  }

 private:
  OpId addOp(const char* name, const char* category, OpClass opClass, OpKind kind, Section section = Section::HostOps) {
    return builder_.addOp({.name = name, .category = category, .opClass = opClass, .section = section, .kind = kind});
  }
  void add(OpId op, Ticks start, Ticks end) { track_->slices.append({start, std::max<Ticks>(end - start, 0), op}); }

  void addThread(const ThreadLog& thread) {
    add(wakeUp_, trace_.execute, thread.start.value_or(trace_.latest));
    if (thread.start && thread.loopStart) add(threadSetUp_, *thread.start, *thread.loopStart);
    std::span<const Pack> packs = thread.packs;
    for (size_t index = 0; index < thread.finishes.size(); ++index) {
      const auto [finish, id] = thread.finishes[index];
      const auto block = trace_.blocks.find(id);
      if (index >= thread.blockStarts.size() || thread.blockStarts[index] > finish || block == trace_.blocks.end()) {
        ++lostBlocks_;
      } else {
        addBlock(block->second, {thread.blockStarts[index], finish}, packs);
      }
    }
    if (thread.end && trace_.ended) add(done_, *thread.end, trace_.latest);
  }

  // Takes the packs that end in the block off `packs`. They need not be of its own panels: a thread packs ahead while
  // another packs what it needs.
  void addBlock(const Tile& block, TimeRange range, std::span<const Pack>& packs) {
    add(block_, range.begin, range.end);
    track_->tileLastSlice(block);
    Ticks own = range.begin;
    for (; !packs.empty() && packs[0].end <= range.end; packs = packs.subspan(1)) {
      const Pack& pack = packs[0];
      const bool ofRows = pack.kind == Tile::Kind::RowPanel;
      add(ofRows ? packLhs_ : packRhs_, own, pack.end);
      track_->tileLastSlice(
          {kNoSlice, pack.kind, ofRows ? pack.range : IndexRange(), ofRows ? IndexRange() : pack.range});
      own = std::max(own, pack.end);
    }
    // Waiting is not logged, but the kernel cannot start before both panels are packed. In the old dialect a thread
    // packed a panel again instead of waiting.
    Ticks ready = own;
    for (const PanelKey& panel :
         {PanelKey(Tile::Kind::RowPanel, block.rows.begin), PanelKey(Tile::Kind::ColumnPanel, block.columns.begin)}) {
      if (!trace_.oldDialect && packed_.contains(panel)) ready = std::clamp(packed_.at(panel), ready, range.end);
    }
    if (ready > own) add(wait_, own, ready);
    add(kernel_, ready, range.end);
  }

  using PanelKey = std::pair<Tile::Kind, int64_t>;

  const BlockTrace& trace_;
  ProfileBuilder& builder_;
  std::map<PanelKey, Ticks> packed_;
  TrackDraft* track_ = nullptr;
  int64_t lostBlocks_ = 0;
  OpId setUp_ = addOp("Set-up", "set-up", OpClass::Other, OpKind::Runtime);
  OpId threadSetUp_ = addOp("Thread set-up", "set-up", OpClass::Other, OpKind::Runtime);
  OpId block_ = addOp("Block", "block", OpClass::Other, OpKind::Span);
  OpId packLhs_ = addOp("Pack LHS", "pack", OpClass::Copy, OpKind::Operator);
  OpId packRhs_ = addOp("Pack RHS", "pack", OpClass::Copy, OpKind::Operator);
  OpId wait_ = addOp("Wait for a panel", "wait", OpClass::Other, OpKind::Wait);
  OpId kernel_ = addOp("Kernel", "kernel", OpClass::Matmul, OpKind::Operator);
  OpId wakeUp_ = addOp("Wake-up", "idle", OpClass::Other, OpKind::Wait, Section::HostSpans);
  OpId done_ = addOp("Wait for other threads", "idle", OpClass::Other, OpKind::Wait, Section::HostSpans);
};

Confidence sniff(std::string_view prefix) {
  bool startsTrace = false;
  if (contains(prefix, "thread_count:")) {
    forEachLine(prefix, [&](const Line& line) { startsTrace = startsTrace || threadCountOf(line.text); });
  }
  if (startsTrace) {
    return contains(prefix, "Execute: ") ? Confidence::Certain : Confidence::Maybe;
  }
  return contains(prefix, kLoggingTracer) ? Confidence::Maybe : Confidence::No;
}

absl::Status read(Input& input, ImportTarget& target) {
  constexpr std::string_view kAdvice =
      "For a timeline, build ruy at commit 36ff18c9 or earlier with the macro RUY_TRACE, and run with RUY_TRACE=1. "
      "With today's ruy, build with RUY_PROFILER and open what its sampling profiler prints.";
  const std::vector<BlockTrace> traces = readBlockTraces(input);
  if (traces.empty()) {
    return errorWithAdvice(contains(input.prefix(), kLoggingTracer)
                               ? "is the output of ruy's logging tracer, which records no times"
                               : "ends before the first block of a ruy trace",
                           kAdvice);
  }
  for (const BlockTrace& trace : traces) TraceAssembler(trace, target.startProfile()).run();
  return absl::OkStatus();
}

}  // namespace

Importer importer() { return {"ruy-trace", "ruy block trace", sniff, read, true}; }

}  // namespace opscope::ruy
