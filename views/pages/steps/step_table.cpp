#include "views/pages/steps/step_table.h"

#include <algorithm>
#include <numeric>

#include "model/tables/summary_columns.h"
#include "views/canvas/text.h"

namespace opscope {

StepTableModel::StepTableModel(const Profile& profile, QObject* parent)
    : QAbstractTableModel(parent), columns_(stepColumns(Output::Window, profile, !profile.devices.empty())) {
  std::erase_if(columns_, [&](const TableColumn<StepTimes>& column) {
    return std::ranges::none_of(profile.steps,
                                [&](const Step& step) { return column.textOf({.step = &step}).has_value(); });
  });
}

void StepTableModel::setSteps(std::shared_ptr<const AllSteps> steps) {
  steps_ = std::move(steps);
  sort(sortColumn_, sortOrder_);
}

int StepTableModel::rowOf(size_t step) const {
  return static_cast<int>(std::ranges::find(order_, step) - order_.begin());
}

void StepTableModel::sort(int column, Qt::SortOrder order) {
  sortColumn_ = std::clamp(column, 0, columnCount({}) - 1);
  sortOrder_ = order;
  if (!steps_) return;
  beginResetModel();
  const std::vector<StepTimes>& steps = steps_->report.steps;
  order_.resize(steps.size());
  std::iota(order_.begin(), order_.end(), 0);
  // Steps go by their time, and not by their names.
  if (const TableColumn<StepTimes>& source = columns_[static_cast<size_t>(sortColumn_)]; sortColumn_ > 0) {
    std::vector<std::pair<std::optional<double>, std::optional<std::string>>> keys(steps.size());
    std::ranges::transform(steps, keys.begin(), [&](const StepTimes& one) {
      return std::pair(numberIn(source.cellOf(one)), source.spec().isNumeric() ? std::nullopt : source.textOf(one));
    });
    std::ranges::stable_sort(order_, [&](size_t one, size_t other) { return keys[one] < keys[other]; });
  }
  if (order == Qt::DescendingOrder) std::ranges::reverse(order_);
  endResetModel();
}

QVariant StepTableModel::data(const QModelIndex& index, int role) const {
  if (role != Qt::DisplayRole) return {};
  return lineOf(
      columns_[static_cast<size_t>(index.column())].textOf(steps_->report.steps[stepAt(index.row())]).value_or("–"));
}

QVariant StepTableModel::headerData(int column, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal) return {};
  const ColumnSpec& spec = columns_[static_cast<size_t>(column)].spec();
  if (role == Qt::InitialSortOrderRole) return spec.isNumeric() ? Qt::DescendingOrder : Qt::AscendingOrder;
  if (role == Qt::ToolTipRole) return plainToolTip(qt(spec.meaning));
  return role == Qt::DisplayRole ? qt(spec.title) : QVariant();
}

}  // namespace opscope
