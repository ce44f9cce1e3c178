#pragma once

#include <QAbstractTableModel>
#include <memory>
#include <mutex>

#include "model/sql/database.h"

namespace opscope {

// A result that another thread is still adding to.
struct GrowingResult {
  static constexpr size_t kMostRows = 1'000'000;

  // Fills it, and can be cancelled.
  absl::Status run(const sql::Database& database, const std::string& query);

  std::mutex mutex;
  sql::Result result;
  bool isCut = false;
};

class ResultModel final : public QAbstractTableModel {
 public:
  using QAbstractTableModel::QAbstractTableModel;

  void present(std::shared_ptr<GrowingResult> source);
  // Shows the rows that have come since.
  void catchUp();

  const std::shared_ptr<GrowingResult>& source() const { return source_; }
  Value valueAt(int row, int column) const;
  // `preferred` if that names slices, or else the first that does.
  std::optional<int> sliceColumn(int preferred = 0) const;

  int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : rows_; }
  int columnCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(columns_.size());
  }
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int column, Qt::Orientation orientation, int role) const override;

 private:
  std::shared_ptr<GrowingResult> source_;
  std::vector<sql::ResultColumn> columns_;
  std::vector<bool> numeric_;  // Going by the first rows.
  int rows_ = 0;
};

}  // namespace opscope
