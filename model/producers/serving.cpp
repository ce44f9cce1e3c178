#include "model/producers/serving.h"

#include <re2/re2.h>

#include <array>
#include <string>
#include <string_view>
#include <utility>

namespace opscope {
namespace {

// 0 if it is not there, or is too large to be a count.
int64_t countIn(const std::string& name, const RE2& expression) {
  uint32_t count = 0;
  return RE2::PartialMatch(name, expression, &count) ? count : 0;
}

// "execute_context_1(2048)_generation_8(8)" gives requests, and their tokens in brackets. The detailed form is
// "execute_2056_context_1(sq2048sk…)_generation_8(sq8sk…)". A context request is one that still reads its prompt.
std::optional<Batch> vllmBatch(const std::string& name) {
  static const RE2 kStart(R"(^execute_(?:\d+_)?context_\d)");
  static const RE2 kPrompts(R"(_context_(\d+))");
  static const RE2 kPromptTokens(R"(_context_\d+\((?:sq)?(\d+))");
  static const RE2 kAnswers(R"(_generation_(\d+))");
  static const RE2 kAnswerTokens(R"(_generation_\d+\((?:sq)?(\d+))");
  if (!RE2::PartialMatch(name, kStart)) return std::nullopt;
  const int64_t prompts = countIn(name, kPrompts);
  const int64_t answers = countIn(name, kAnswers);
  Batch batch{.requests = prompts + answers, .tokens = countIn(name, kPromptTokens) + countIn(name, kAnswerTokens)};
  if (answers > 0) batch.phase = StepPhase::Decode;
  if (prompts > 0) batch.phase = answers > 0 ? StepPhase::Mixed : StepPhase::Prefill;
  return batch;
}

// SGLang writes "step[EXTEND bs=2 toks=4096]", and ATOM "prefill[bs=2 tok=4096 ctx=…]".
std::optional<Batch> bracketedBatch(const std::string& name) {
  static constexpr auto kStarts =
      std::to_array<std::pair<std::string_view, StepPhase>>({{"step[DECODE", StepPhase::Decode},
                                                             {"step[EXTEND", StepPhase::Prefill},
                                                             {"step[MIXED", StepPhase::Mixed},
                                                             {"decode[", StepPhase::Decode},
                                                             {"prefill[", StepPhase::Prefill}});
  for (const auto& [start, phase] : kStarts) {
    if (!name.starts_with(start)) continue;
    static const RE2 kRequests(R"(\bbs=(\d+))");
    static const RE2 kTokens(R"(\btoks?=(\d+))");
    return Batch{phase, countIn(name, kRequests), countIn(name, kTokens)};
  }
  return std::nullopt;
}

}  // namespace

int64_t capturedBatchSizeOf(const Op& op) {
  static const RE2 kSize(R"(^capture_(\d+)_)");
  return op.name.starts_with("capture_") ? countIn(op.name, kSize) : 0;
}

int64_t replayedBatchSizeOf(const Op& op) {
  static const RE2 kSize(R"(^execute_(\d+)_)");
  const std::optional<Batch> batch = batchOfAnnotation(op);
  if (!batch) return 0;
  // vLLM sizes its graphs by tokens, and SGLang by requests.
  return op.name.starts_with("execute_") ? std::max(countIn(op.name, kSize), batch->tokens) : batch->requests;
}

std::optional<Batch> batchOfAnnotation(const Op& op) {
  // Older releases of PyTorch list annotations among the operators.
  if (op.side != Side::Host || (op.kind != OpKind::Annotation && op.kind != OpKind::Operator)) return std::nullopt;
  return op.name.starts_with("execute_") ? vllmBatch(op.name) : bracketedBatch(op.name);
}

}  // namespace opscope
