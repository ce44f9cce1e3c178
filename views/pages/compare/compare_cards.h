#pragma once

#include "model/analysis/query/query.h"
#include "views/canvas/figure.h"
#include "views/pages/compare/change_rows.h"

namespace opscope {

struct CompareLook {
  Query filter;  // Its words narrow the rows.
  size_t mostRows = 12;
  const ComparedItem* opened = nullptr;
  std::function<void(const ComparedItem*)> open;
};

// "run-b.json against run-a.json", or "against 10 repeats".
QString sidesOf(const Comparison& comparison);

// "Operator and shape"; without a grouping, "Op".
QString titleOfRows(std::optional<GroupBy> by);

Cards compareCards(const std::shared_ptr<const Comparison>& comparison, const CompareLook& look);
Figure compareFigure(const std::shared_ptr<const Comparison>& comparison, const CompareLook& look);

}  // namespace opscope
