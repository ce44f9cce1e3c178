#include "model/producers/pytorch/frames.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <vector>

#include "model/text/strings.h"

namespace opscope::pytorch {
namespace {

enum class Sign : uint8_t { PathStarts, PathHolds, FunctionHolds, FunctionIs };

constexpr auto kPlumbing = std::to_array<std::pair<Sign, std::string_view>>({
    {Sign::PathStarts, "torch/"},
    {Sign::PathStarts, "triton/"},
    {Sign::PathStarts, "triton_kernels/"},
    {Sign::PathStarts, "aiter/"},
    {Sign::PathStarts, "flashinfer/"},
    {Sign::PathStarts, "flash_attn/"},
    {Sign::PathStarts, "vllm/compilation/"},
    {Sign::PathStarts, "<"},
    {Sign::PathHolds, "torchinductor_"},
    {Sign::PathHolds, "torch_compile_cache"},
    {Sign::FunctionHolds, "wrapper"},
    {Sign::FunctionIs, "impl"},
    {Sign::FunctionIs, "__torch_function__"},
    {Sign::FunctionIs, "__torch_dispatch__"},
});

// `frames` are named as slices are, innermost first.
OpOrigin originOfStack(const std::vector<std::string>& frames) {
  OpOrigin best;
  for (const std::string& frame : frames) {
    OpOrigin own = originOfFrame(frame);
    if (!own.source.empty() && (best.source.empty() || (best.inLibrary && !own.inLibrary))) best = std::move(own);
  }
  best.sourceStack = fmt::format("{}", fmt::join(frames, "\n"));
  return best;
}

}  // namespace

bool isPlumbing(std::string_view path, std::string_view function) {
  std::string inPackages(path);
  std::ranges::replace(inPackages, '\\', '/');
  inPackages = afterLast(afterLast(inPackages, "site-packages/"), "dist-packages/");
  // A notebook's cells and a script on standard input are the user's own.
  if (inPackages.starts_with("<ipython-input") || inPackages == "<stdin>") inPackages.clear();
  return std::ranges::any_of(kPlumbing, [&](const auto& entry) {
    const auto [sign, text] = entry;
    if (sign == Sign::PathStarts) return inPackages.starts_with(text);
    if (sign == Sign::FunctionIs) return function == text;
    return contains(sign == Sign::PathHolds ? inPackages : function, text);
  });
}

OpOrigin originOfFrame(std::string_view name) {
  const std::string_view place = beforeLast(name, "): ");
  const std::string_view line = afterLast(place, "(");
  if (!parseNumber<int>(line)) return {.inLibrary = name.starts_with('<')};
  const std::string_view path = beforeLast(place, "(");
  const std::string_view function = afterLast(name, "): ");
  return {.source = fmt::format("{}:{}", path, line),
          .function = std::string(function),
          .inLibrary = isPlumbing(path, function)};
}

OpOrigin originOfCallStack(std::string_view stack) {
  const std::vector<std::string_view> frames = split(stack, ';');
  return originOfStack({frames.begin(), frames.end()});
}

OpOrigin originOfTraceback(std::string_view traceback) {
  static const RE2 kFrame(R"re(^\s*File "(.*)", line (\d+), in (.*\S))re");
  std::vector<std::string> frames;
  for (const std::string_view text : split(traceback, '\n')) {
    std::string path;
    std::string line;
    std::string function;
    if (RE2::PartialMatch(std::string(text), kFrame, &path, &line, &function))
      frames.push_back(fmt::format("{}({}): {}", path, line, function));
  }
  std::ranges::reverse(frames);
  return originOfStack(frames);
}

}  // namespace opscope::pytorch
