#pragma once

#include "model/analysis/series/report_tables.h"
#include "views/cards/headlines.h"

// A metric report as cards. They point into the report, which must outlive them.
namespace opscope {

std::vector<Headline> roleHeadlines(const MetricReport& report);
Card distributionsCard(const DistributionGroup& group);
Card countersCard(const std::vector<const Counter*>& counters);

}  // namespace opscope
