#pragma once

#include "model/analysis/ops/flame.h"
#include "model/analysis/ops/roofline.h"
#include "model/digest/compare/comparison.h"
#include "model/digest/ranks/run.h"
#include "model/tables/text_table.h"

// The data behind each view, whole and at full precision. A table refers to what it was made from, unless that is
// shared.
namespace opscope {

DataTable overviewData(const Profile& profile, const std::shared_ptr<const Summary>& summary);
DataTable slicesData(const Profile& profile, const Scope& scope);
DataTable opsData(const Profile& profile, const std::shared_ptr<const OpReport>& report);
DataTable categoriesData(const std::vector<OpReport>& reports);
DataTable flameData(const Profile& profile, const std::shared_ptr<const FlameTree>& tree);
DataTable rooflineData(const std::shared_ptr<const Roofline>& roofline);
DataTable blocksData(const Profile& profile);
DataTable metricsData(const Profile& profile, const Scope& scope);
DataTable ranksData(const std::shared_ptr<const Run>& run);
DataTable comparisonData(const std::shared_ptr<const Comparison>& comparison);

}  // namespace opscope
