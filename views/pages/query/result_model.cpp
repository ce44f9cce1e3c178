#include "views/pages/query/result_model.h"

#include "model/sql/answer.h"
#include "model/text/names.h"
#include "views/canvas/text.h"

namespace opscope {

absl::Status GrowingResult::run(const sql::Database& database, const std::string& query) {
  const auto columns = database.columnsOf(query);
  if (!columns.ok()) return columns.status();
  {
    const std::scoped_lock lock(mutex);
    result.columns = *columns;
    result.values.resize(columns->size());
  }
  return database.run(query, [this](std::span<const Value> row) {
    const std::scoped_lock lock(mutex);
    isCut = result.size() == kMostRows;
    if (!isCut) result.append(row);
    return !isCut;
  });
}

void ResultModel::present(std::shared_ptr<GrowingResult> source) {
  beginResetModel();
  source_ = std::move(source);
  columns_.clear();
  rows_ = 0;
  endResetModel();
}

void ResultModel::catchUp() {
  constexpr int kRowsToGoBy = 100;
  std::unique_lock lock(source_->mutex);
  const auto rows = static_cast<int>(source_->result.size());
  const std::vector<sql::ResultColumn> columns = source_->result.columns;
  lock.unlock();
  if (rows_ > 0) {
    if (rows == rows_) return;
    beginInsertRows({}, rows_, rows - 1);
    rows_ = rows;
    return endInsertRows();
  }
  beginResetModel();
  columns_ = columns;
  rows_ = rows;
  numeric_.assign(columns.size(), false);
  for (int column = 0; column < columnCount({}); ++column) {
    for (int row = 0; row < std::min(rows, kRowsToGoBy); ++row) {
      if (numberOf(valueAt(row, column))) numeric_[column] = true;
    }
  }
  endResetModel();
}

Value ResultModel::valueAt(int row, int column) const {
  const std::scoped_lock lock(source_->mutex);
  return source_->result.values[column][row];
}

std::optional<int> ResultModel::sliceColumn(int preferred) const {
  if (preferred >= 0 && preferred < columnCount({}) && columns_[preferred].namesSlices) return preferred;
  const auto first = std::ranges::find(columns_, true, &sql::ResultColumn::namesSlices);
  return first == columns_.end() ? std::nullopt : std::optional<int>(first - columns_.begin());
}

QVariant ResultModel::data(const QModelIndex& index, int role) const {
  const Value value = valueAt(index.row(), index.column());
  if (role == Qt::DisplayRole) return lineOf(sql::shownText(columns_[index.column()], value));
  return role == Qt::ToolTipRole && !isNull(value) ? plainToolTip(qt(truncated(printable(spellingOf(value)), 600)))
                                                   : QVariant();
}

QVariant ResultModel::headerData(int column, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || column >= columnCount({})) return {};
  if (role == Qt::InitialSortOrderRole) return numeric_[column] ? Qt::DescendingOrder : Qt::AscendingOrder;
  return role == Qt::DisplayRole ? lineOf(columns_[column].name) : QVariant();
}

}  // namespace opscope
