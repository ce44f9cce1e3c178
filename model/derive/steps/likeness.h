#pragma once

#include <span>
#include <vector>

#include "model/derive/steps/tokens.h"

namespace opscope {

using Names = std::span<const NameId>;

// Holds segments of tokens against a model segment. It is for one thread.
class Likeness {
 public:
  explicit Likeness(size_t nameCount) : counts_(nameCount) {}

  void setModel(Names model);
  const std::vector<NameId>& distinctNames() const { return distinct_; }

  // By a Jaccard index of 0.8 between the multisets of their names.
  bool isLikeModel(Names segment);

  // Whether segments of those lengths could be alike.
  static bool lengthsAgree(size_t one, size_t other);

 private:
  Names model_;
  std::vector<int32_t> counts_;  // In the model, by name.
  std::vector<NameId> distinct_;
};

// By a Jaccard index of 0.7 between their trigrams.
bool haveLikeOrder(Names one, Names other);

}  // namespace opscope
