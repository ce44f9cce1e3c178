#pragma once

#include "model/analysis/ops/flame.h"
#include "model/analysis/ops/roofline.h"
#include "model/digest/compare/comparison.h"
#include "model/digest/ranks/run.h"
#include "model/tables/table.h"

// The data behind each view, whole and at full precision. A table refers to what it was made from, unless that is
// shared.
namespace opscope {

Table overviewData(const Profile& profile, const std::shared_ptr<const Summary>& summary);
Table slicesData(const Profile& profile, const Scope& scope);
Table opsData(const Profile& profile, const std::shared_ptr<const OpReport>& report);
Table categoriesData(const std::vector<OpReport>& reports);
Table flameData(const Profile& profile, const std::shared_ptr<const FlameTree>& tree);
Table rooflineData(const std::shared_ptr<const Roofline>& roofline);
Table blocksData(const Profile& profile);
Table metricsData(const Profile& profile, const Scope& scope);
Table ranksData(const std::shared_ptr<const Run>& run);
Table comparisonData(const std::shared_ptr<const Comparison>& comparison);

}  // namespace opscope
