#include "model/profile/op_labels.h"

#include <mutex>
#include <optional>
#include <vector>

#include "model/text/short_names.h"

namespace opscope {

struct OpLabels::Made {
  std::once_flag once;
  std::optional<ShortNames> names;
};

OpLabels::OpLabels() : made_(std::make_shared<Made>()) {}

std::string OpLabels::of(std::span<const Op> ops, std::string_view name) const {
  std::call_once(made_->once, [&] {
    std::vector<std::string_view> names;
    for (const Op& op : ops) {
      // A host may have a million names, and those that are shown whole differ already.
      const bool mayBeAlike = op.side == Side::Device || op.name.size() > ShortNames::kLongest ||
                              op.name.find_first_of("<(") != std::string::npos;
      if (mayBeAlike) names.emplace_back(op.name);
      if (!op.kernel.empty()) names.emplace_back(op.kernel);
    }
    made_->names.emplace(std::move(names));
  });
  return made_->names->of(name);
}

}  // namespace opscope
