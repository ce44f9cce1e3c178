#pragma once

#include "model/digest/compare/comparison.h"
#include "views/cards/card.h"

namespace opscope {

struct ChangeRows {
  std::shared_ptr<const Comparison> comparison;
  std::vector<const ComparedItem*> rows;
  QString remainder;
  const ComparedItem* opened = nullptr;  // Its histograms lie below it.
  std::function<void(const ComparedItem*)> open;
};

// Times get a bar from the middle: to the right for slower, with the noise as a band.
Card changesCard(const QString& title, const QString& note, ChangeRows rows);

}  // namespace opscope
