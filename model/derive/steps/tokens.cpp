#include "model/derive/steps/tokens.h"

#include <algorithm>
#include <limits>
#include <map>
#include <span>
#include <string>

#include "model/base/cancellation.h"
#include "model/base/parallel.h"
#include "model/derive/steps/start_order.h"
#include "model/derive/steps/step_finder.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

constexpr NameId kNoToken = std::numeric_limits<NameId>::max();
constexpr NameId kTokenIfItCopies = kNoToken - 1;

std::string withoutDigits(std::string name) {
  std::erase_if(name, isDigit);
  return name;
}

// The names of the ops of one side.
class Vocabulary {
 public:
  Vocabulary(const Profile& profile, Side side) : ofOp_(profile.ops.size(), kNoToken) {
    absl::flat_hash_map<std::string, NameId> known;
    for (OpId id = 0; id < profile.ops.size(); ++id) {
      const Op& op = profile.ops[id];
      const LoopRole role = op.side == side ? loopRoleOf(op) : LoopRole::None;
      if (role == LoopRole::None) continue;
      // Numbers may be all that tells a compiler's kernels apart.

      const auto [entry, isNew] =
          known.try_emplace(side == Side::Device ? op.name : withoutDigits(op.name), roles_.size());
      if (isNew) addName(id, role);
      ofOp_[id] = entry->second;
    }
    if (side == Side::Host) addCopyCalls(profile);
  }

  bool has(OpId op) const { return ofOp_[op] < kTokenIfItCopies; }
  Tokens noTokens() const { return {.roles = roles_, .ops = ops_}; }

  NameId nameOf(SliceId slice, OpId op) const {
    if (ofOp_[op] != kTokenIfItCopies) return ofOp_[op];
    return std::ranges::binary_search(copyCalls_, slice) ? static_cast<NameId>(roles_.size() - 1) : kNoToken;
  }

 private:
  // One runtime call copies either way, and only its work tells which.
  void addCopyCalls(const Profile& profile) {
    std::vector<uint8_t> copiesToHost(profile.ops.size());
    std::ranges::transform(profile.ops, copiesToHost.begin(), isCopyToHost);
    for (const Edge launch : profile.launches) {
      if (copiesToHost[profile.slices.op[launch.to]] == 0 || has(profile.slices.op[launch.from])) continue;
      ofOp_[profile.slices.op[launch.from]] = kTokenIfItCopies;
      copyCalls_.push_back(launch.from);
    }
    std::ranges::sort(copyCalls_);
    if (!copyCalls_.empty()) addName(profile.slices.op[copyCalls_[0]], LoopRole::Sign);
  }

  void addName(OpId op, LoopRole role) {
    ops_.push_back(op);
    roles_.push_back(role);
  }

  std::vector<NameId> ofOp_;
  std::vector<LoopRole> roles_;
  std::vector<OpId> ops_;
  std::vector<SliceId> copyCalls_;
};

struct Thread {
  const Track* track = nullptr;
  size_t tokens = 0;
  bool hasOperators = false;
  bool trains = false;
  bool isAutograd = false;  // It begins with the backward pass.
};

std::vector<Thread> threadsOf(const Profile& profile, const Vocabulary& vocabulary) {
  struct Kind {
    uint8_t token;
    uint8_t isOperator;
    uint8_t backward;
  };
  std::vector<Kind> kinds(profile.ops.size());
  for (OpId op = 0; op < kinds.size(); ++op) {
    if (vocabulary.has(op))
      kinds[op] = {1, profile.ops[op].kind == OpKind::Operator, profile.ops[op].pass == Pass::Backward};
  }
  std::vector<Thread> threads(profile.tracks.size());
  parallelFor(threads.size(), [&](size_t index) {
    Thread thread{&profile.tracks[index]};
    if (thread.track->device) return;
    for (const SliceRange row : thread.track->rows) {
      size_t operators = 0;
      size_t backward = 0;
      for (SliceId slice = row.begin; slice < row.end; ++slice) {
        const Kind kind = kinds[profile.slices.op[slice]];
        thread.tokens += kind.token;
        operators += kind.isOperator;
        backward += kind.backward;
      }
      if (operators > 0 && !thread.hasOperators) {
        const auto isOperator = [&](OpId op) { return kinds[op].isOperator != 0; };
        thread.isAutograd =
            kinds[*std::find_if(profile.slices.op.begin() + row.begin, profile.slices.op.end(), isOperator)].backward !=
            0;
      }
      thread.hasOperators = thread.hasOperators || operators > 0;
      thread.trains = thread.trains || backward > 0;
    }
    threads[index] = thread;
  });
  std::erase_if(threads, [](const Thread& thread) { return thread.tokens == 0; });
  return threads;
}

// For each process: its busiest thread that is not autograd's, and then autograd's.
std::vector<std::vector<Thread>> loopThreadsOf(std::vector<Thread> threads) {
  std::ranges::stable_sort(threads, {}, [](const Thread& one) { return std::pair(one.isAutograd, ~one.tokens); });
  std::map<GroupId, std::vector<Thread>> processes;
  for (const Thread& thread : threads) {
    std::vector<Thread>& chosen = processes[thread.track->group];
    if (chosen.empty() || thread.isAutograd) chosen.push_back(thread);
  }
  std::vector<std::vector<Thread>> all;
  all.reserve(processes.size());
  for (auto& [process, chosen] : processes) all.push_back(std::move(chosen));
  return all;
}

size_t tokenCountOf(const std::vector<Thread>& threads) {
  size_t count = 0;
  for (const Thread& thread : threads) count += thread.tokens;
  return count;
}

// Stretches of time are read side by side, each into room for all its slices, and then moved together.
Tokens tokensOf(const Profile& profile, const Vocabulary& vocabulary, const std::vector<Thread>& threads) {
  Tokens tokens = vocabulary.noTokens();
  std::vector<SliceRange> rows;
  for (const Thread& thread : threads) {
    rows.insert(rows.end(), thread.track->rows.begin(), thread.track->rows.end());
    tokens.hasOperators = tokens.hasOperators || thread.hasOperators;
    tokens.trains = tokens.trains || thread.trains;
  }
  const std::vector<std::vector<SliceRange>> stretches = cutInTime(profile.slices, rows, workerCount());
  std::vector<size_t> begins = {0};
  for (const std::vector<SliceRange>& stretch : stretches) {
    begins.push_back(begins.back());
    for (const SliceRange row : stretch) begins.back() += row.size();
  }
  tokens.names.resize(begins.back());
  tokens.slices.resize(begins.back());
  std::vector<size_t> ends(stretches.size());
  parallelFor(stretches.size(), [&](size_t stretch) {
    size_t at = begins[stretch];
    forEachInStartOrder(profile.slices, stretches[stretch], [&](SliceId slice) {
      tokens.slices[at] = slice;
      tokens.names[at] = vocabulary.nameOf(slice, profile.slices.op[slice]);
      at += tokens.names[at] == kNoToken ? 0 : 1;
    });
    ends[stretch] = at;
  });
  for (Column<uint32_t>* column : {&tokens.names, &tokens.slices}) {
    uint32_t* end = column->begin();
    for (size_t stretch = 0; stretch < stretches.size(); ++stretch) {
      uint32_t* first = column->begin() + begins[stretch];
      end = std::shift_left(end, column->begin() + ends[stretch], first - end);
    }
    column->resize(static_cast<size_t>(end - column->begin()));
  }
  return tokens;
}

struct Work {
  Ticks time;
  SliceId cause;
  NameId name;
};

}  // namespace

std::vector<Tokens> hostTokensOf(const Profile& profile) {
  const Vocabulary vocabulary(profile, Side::Host);
  const std::vector<std::vector<Thread>> processes = loopThreadsOf(threadsOf(profile, vocabulary));
  size_t most = 0;
  for (const std::vector<Thread>& threads : processes) most = std::max(most, tokenCountOf(threads));
  std::vector<Tokens> all;
  for (const std::vector<Thread>& threads : processes) {
    if (tokenCountOf(threads) * 2 >= most) all.push_back(tokensOf(profile, vocabulary, threads));
  }
  return all;
}

Tokens deviceTokensOf(const Profile& profile) {
  const auto busiest = std::ranges::max_element(profile.tracks, {}, [](const Track& track) {
    return track.device && track.sections.contains(Section::DeviceOps) ? track.slices.size() : 0;
  });
  if (busiest == profile.tracks.end() || !busiest->device) return {};
  const Vocabulary vocabulary(profile, Side::Device);
  std::vector<Work> launched;
  std::vector<Work> ofStream;
  for (const Track& track : profile.tracks) {
    if (track.device != busiest->device) continue;
    forEachRequest(profile, track, [&](SliceId slice, Request request) {
      const NameId name = vocabulary.nameOf(slice, profile.slices.op[slice]);
      if (name == kNoToken) return;
      if (request.cause != slice) launched.push_back({request.time, request.cause, name});
      if (&track == &*busiest) ofStream.push_back({profile.slices.start[slice], slice, name});
    });
  }
  std::vector<Work>& work = launched.size() * 2 >= ofStream.size() ? launched : ofStream;
  if (!std::ranges::is_sorted(work, {}, &Work::time)) std::ranges::stable_sort(work, {}, &Work::time);
  Tokens tokens = vocabulary.noTokens();
  tokens.names.resize(work.size());
  tokens.slices.resize(work.size());
  std::ranges::transform(work, tokens.names.begin(), &Work::name);
  std::ranges::transform(work, tokens.slices.begin(), &Work::cause);
  return tokens;
}

}  // namespace opscope
