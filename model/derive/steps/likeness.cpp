#include "model/derive/steps/likeness.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <tuple>

namespace opscope {
namespace {

constexpr double kLeastNameIndex = 0.8;
constexpr double kLeastOrderIndex = 0.7;

double jaccardIndex(size_t common, size_t one, size_t other) {
  return static_cast<double>(common) / static_cast<double>(one + other - common);
}

bool areEqual(Names one, Names other) {
  return one.size() == other.size() && std::equal(one.data(), one.data() + one.size(), other.data());
}

}  // namespace

void Likeness::setModel(Names model) {
  for (const NameId name : distinct_) counts_[name] = 0;
  distinct_.clear();
  model_ = model;
  for (const NameId name : model) {
    if (counts_[name]++ == 0) distinct_.push_back(name);
  }
}

bool Likeness::isLikeModel(Names segment) {
  if (!lengthsAgree(segment.size(), model_.size())) return false;
  if (areEqual(segment, model_)) return true;
  size_t common = 0;
  for (const NameId name : segment) common += counts_[name]-- > 0 ? 1 : 0;
  for (const NameId name : segment) ++counts_[name];
  return jaccardIndex(common, segment.size(), model_.size()) >= kLeastNameIndex;
}

bool Likeness::lengthsAgree(size_t one, size_t other) {
  return jaccardIndex(std::min(one, other), one, other) >= kLeastNameIndex;
}

bool haveLikeOrder(Names one, Names other) {
  if (areEqual(one, other)) return true;
  if (one.size() < 3 || other.size() < 3) return false;
  const auto trigramAt = [](Names names, size_t at) { return std::tuple(names[at - 2], names[at - 1], names[at]); };
  absl::flat_hash_map<std::tuple<NameId, NameId, NameId>, int32_t> counts;
  for (size_t at = 2; at < one.size(); ++at) ++counts[trigramAt(one, at)];
  size_t common = 0;
  for (size_t at = 2; at < other.size(); ++at) common += counts[trigramAt(other, at)]-- > 0 ? 1 : 0;
  return jaccardIndex(common, one.size() - 2, other.size() - 2) >= kLeastOrderIndex;
}

}  // namespace opscope
