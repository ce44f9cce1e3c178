#pragma once

#include <absl/status/statusor.h>

#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "model/analysis/query/argument_term.h"
#include "model/profile/op.h"

namespace re2 {
class RE2;
}

namespace opscope {

// What users type to search or filter. Terms are parted by spaces, and all must hold:
//   gemm  "two words"   in the name, the kernel or the framework op, in any letter case
//   /regex/             the same, by regular expression
//   class:matmul  cat:kernel  track:stream  is:remat  side:device
//   dur>1ms  dur<=20us
//   blocks<108  arg.stream=7  arg."Input type"~float
//   -TERM               whatever the term does not match

class Query {
 public:
  static absl::StatusOr<Query> parse(std::string_view text);

  // One regular expression, whatever spaces and slashes it has.
  static absl::StatusOr<Query> ofPattern(std::string_view pattern);

  const std::string& text() const { return text_; }
  bool empty() const { return text_.empty(); }

  bool matches(const Op& op) const;
  // By its words and expressions alone.
  bool matchesName(const std::string& name) const;
  bool matchesTrack(std::string_view groupName, std::string_view trackName) const;
  bool namesTracks() const;

  // It asks what only slices can tell.
  bool needsSlices() const { return namesTracks() || shortest_ || longest_ || !arguments_.empty(); }
  const std::vector<ArgumentTerm>& argumentTerms() const { return arguments_; }

  // Words that look like a comparison, as "grid<108" does. Only the profile tells them from "kernel<4".
  const std::vector<std::string>& doubtfulWords() const { return doubtful_; }

  struct Bound {
    double ns;
    bool inclusive;
  };
  const std::optional<Bound>& shortest() const { return shortest_; }
  const std::optional<Bound>& longest() const { return longest_; }

 private:
  absl::Status addWritten(std::string_view written);
  absl::Status addTerm(std::string_view term);
  absl::Status addDuration(std::string_view comparison, bool negated);
  absl::Status addExpression(std::string_view pattern);

  std::string text_;
  std::vector<std::string> words_;
  std::vector<std::shared_ptr<const re2::RE2>> expressions_;
  std::vector<std::string> categories_;
  std::vector<std::string> tracks_;
  EnumSet<OpClass> classes_;
  std::vector<Trait> traits_;
  std::optional<Side> side_;
  std::optional<Bound> shortest_;
  std::optional<Bound> longest_;
  std::vector<ArgumentTerm> arguments_;
  std::vector<Query> excluded_;  // Each is one term about ops or tracks.
  std::vector<std::string> doubtful_;
};

}  // namespace opscope
