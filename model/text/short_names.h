#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>
#include <string_view>
#include <vector>

namespace opscope {

// Short names that tell some names apart. Those that shortName() leaves alike, or that are alike once they are cut to
// length, get the words in which they differ: "elementwise_kernel [MulFunctor, float]".
class ShortNames {
 public:
  // Names that are cut to this many characters still differ.
  static constexpr size_t kLongest = 64;

  explicit ShortNames(std::vector<std::string_view> names);

  // shortName() for a name that was not given.
  std::string of(std::string_view name) const;

 private:
  void tellApart(const std::string& shared, const std::vector<std::string_view>& names);

  absl::flat_hash_map<std::string, std::string> lengthened_;
};

}  // namespace opscope
