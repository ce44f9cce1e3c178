#pragma once

#include <memory>
#include <set>

#include "model/session/document.h"
#include "views/cards/card.h"

namespace opscope {

// What all plots of a page share. Cards read it whenever they are painted.
struct PlotLook {
  TimeRange range;
  std::optional<Ticks> cursor;
  std::optional<TimeRange> dragged;
  bool asRates = true;  // How running totals are drawn.
  std::set<size_t> pinned;
};

Card plotCard(const Document& document, const Plot& plot, const std::shared_ptr<const PlotLook>& look);

}  // namespace opscope
