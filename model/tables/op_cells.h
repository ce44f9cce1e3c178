#pragma once

#include "model/analysis/ops/op_statistics.h"
#include "model/tables/text_table.h"

// An op's row for programs: in nanoseconds, and at full precision.
namespace opscope {

// The category and class that all of a row's ops share; empty if they differ.
std::string categoryOf(const Profile& profile, const OpRow& row);
std::string classOf(const Profile& profile, const OpRow& row);

using SpreadFigures = std::array<std::pair<const char*, std::optional<double>>, 6>;
SpreadFigures spreadFiguresOf(const OpRow& row);

std::vector<TextTable::Heading> opHeadings();
std::vector<std::string> opCells(const Profile& profile, const OpRow& row, GroupBy by);

}  // namespace opscope
