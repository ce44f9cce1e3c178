#pragma once

#include <array>
#include <span>
#include <string_view>

#include "model/profile/op.h"

namespace opscope::chrome {

// The arguments that say where an event comes from, as they stand in the file. Events that differ in them are
// different ops of one row.
struct OriginArguments {
  static constexpr size_t kParts = 6;

  std::string_view callStack;   // Of an operator, in files from before 2022.
  std::string_view tracebacks;  // Of a kernel, with Inductor's provenance tracking.
  std::string_view kernelFile;
  std::string_view kernelKwargs;
  std::string_view warps;
  std::string_view stages;

  bool empty() const { return callStack.empty() && tracebacks.empty() && kernelFile.empty(); }
  std::array<std::string_view, kParts> parts() const {
    return {callStack, tracebacks, kernelFile, kernelKwargs, warps, stages};
  }
  static OriginArguments fromParts(std::span<const std::string_view, kParts> parts) {
    return {parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]};
  }

  void describe(Op& op) const;
};

}  // namespace opscope::chrome
