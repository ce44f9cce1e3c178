#pragma once

#include <QAbstractTableModel>
#include <memory>
#include <vector>

#include "model/session/document_steps.h"
#include "model/tables/columns.h"

namespace opscope {

// A row for each step. It sorts an index, and formats only the cells that are asked for.
class StepTableModel final : public QAbstractTableModel {
 public:
  StepTableModel(const Profile& profile, QObject* parent);

  void setSteps(std::shared_ptr<const AllSteps> steps);
  // Between rows and indices into the report's steps.
  size_t stepAt(int row) const { return order_[static_cast<size_t>(row)]; }
  int rowOf(size_t step) const;

  void sort(int column, Qt::SortOrder order) override;
  int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(order_.size());
  }
  int columnCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(columns_.size());
  }
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int column, Qt::Orientation orientation, int role) const override;

 private:
  Columns<StepTimes> columns_;
  std::shared_ptr<const AllSteps> steps_;
  std::vector<size_t> order_;
  int sortColumn_ = 0;
  Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
};

}  // namespace opscope
