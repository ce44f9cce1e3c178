#include "views/pages/ops/op_table.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>
#include <numeric>

#include "model/analysis/path/path_by_row.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/cards/op_columns.h"
#include "views/controls/style.h"
#include "views/state/op_menu.h"

namespace opscope {

// Sorts an index, and formats only the cells that are asked for, so that its size does not matter.
class OpTableModel final : public QAbstractTableModel {
 public:
  OpTableModel(const Profile& profile, QObject* parent)
      : QAbstractTableModel(parent), profile_(profile), columns_(profile, std::make_shared<OpReport>()) {}

  const OpColumns& columns() const { return columns_; }
  const OpRow& rowAt(int place) const { return columns_.report().rows[order_[static_cast<size_t>(place)]]; }
  int placeOf(size_t row) const { return static_cast<int>(std::ranges::find(order_, row) - order_.begin()); }

  void setReport(std::shared_ptr<const OpReport> report) {
    beginResetModel();
    columns_ = OpColumns(profile_, std::move(report));

    order_.resize(columns_.report().rows.size());

    reorder();
    endResetModel();
  }

  void sort(int column, Qt::SortOrder order) override {
    emit layoutAboutToBeChanged();
    sortColumn_ = column;
    descending_ = order == Qt::DescendingOrder;
    reorder();
    emit layoutChanged();
  }

  int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(order_.size());
  }
  int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : columns_.count(); }

  QVariant data(const QModelIndex& index, int role) const override {
    const OpRow& row = rowAt(index.row());
    if (role == Qt::DisplayRole) return columns_.text(row, index.column());
    const QString details = role == Qt::ToolTipRole ? columns_.details(row, index.column()) : QString();
    return details.isEmpty() ? QVariant() : plainToolTip(details);
  }

  QVariant headerData(int column, Qt::Orientation orientation, int role) const override {
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::InitialSortOrderRole) return columns_.isNumeric(column) ? Qt::DescendingOrder : Qt::AscendingOrder;
    if (role == Qt::ToolTipRole) return plainToolTip(columns_.explanation(column));
    return role == Qt::DisplayRole ? columns_.title(column) : QVariant();
  }

 private:
  void reorder() {
    const std::vector<OpRow>& rows = columns_.report().rows;
    std::iota(order_.begin(), order_.end(), 0);
    if (sortColumn_ == OpColumns::kSelf && descending_) return;  // As the rows come.
    if (sortColumn_ >= columns_.count()) return;                 // An argument's column has gone.
    std::ranges::stable_sort(order_, [&](size_t one, size_t other) {
      return columns_.precedes(rows[descending_ ? other : one], rows[descending_ ? one : other], sortColumn_);
    });
  }

  const Profile& profile_;
  OpColumns columns_;
  std::vector<size_t> order_;
  int sortColumn_ = OpColumns::kSelf;
  bool descending_ = true;
};

OpTable::OpTable(ViewState& state, QWidget* parent)
    : FlatTable(parent), state_(state), rows_(new OpTableModel(state.profile(), this)) {
  setAccessibleName("Ops");
  setModel(rows_);
  horizontalHeader()->setSortIndicator(OpColumns::kSelf, Qt::DescendingOrder);
  setSortingEnabled(true);
  connect(&state, &ViewState::reportChanged, this, &OpTable::showReport);
  connect(&state, &ViewState::selectionChanged, this, &OpTable::followState);
  connect(rows_, &QAbstractItemModel::layoutChanged, this, &OpTable::followState);
  connect(this, &QAbstractItemView::pressed, this, [this](const QModelIndex& index) { pick(index, false); });
  connect(this, &QAbstractItemView::doubleClicked, this, [this](const QModelIndex& index) { pick(index, true); });
  showReport();
}

void OpTable::paintCell(QPainter& painter, const QRect& cell, const QModelIndex& index) const {
  rows_->columns().paintCell(painter, cell, rows_->rowAt(index.row()), index.column(), currentTheme());
}

void OpTable::showReport() {
  if (state_.report()) rows_->setReport(state_.report());
  fitColumns();
  followState();
}

void OpTable::followState() {
  const OpReport& report = rows_->columns().report();
  std::optional<size_t> row;
  if (const PickedOp* picked = state_.pickedOp()) {
    const auto found = std::ranges::find_if(report.rows, [&](const OpRow& one) {
      return one.op == picked->row.op && one.name == picked->row.name && one.shape == picked->row.shape;
    });
    if (found != report.rows.end()) row = found - report.rows.begin();
  } else if (state_.selection() != kNoSlice) {
    row = rowHolding(state_.profile(), report.rows, report.by, state_.selection());
  }
  if (row) return setCurrentIndex(rows_->index(rows_->placeOf(*row), 0));
  clearSelection();
}

void OpTable::pick(const QModelIndex& index, bool thenReveal) {
  if (index.isValid()) state_.pickOp(rows_->rowAt(index.row()), thenReveal);
}

void OpTable::keyPressEvent(QKeyEvent* event) {
  const QModelIndex before = currentIndex();
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) return pick(before, true);
  if (event->matches(QKeySequence::Copy) && before.isValid())
    return QGuiApplication::clipboard()->setText(qt(rows_->rowAt(before.row()).name));
  QTableView::keyPressEvent(event);
  if (currentIndex().row() != before.row()) pick(currentIndex(), false);
}

void OpTable::addMenuEntries(QMenu& menu, const QModelIndex& index) {
  // A row of another grouping is of several ops.
  const GroupBy by = rows_->columns().report().by;
  const bool ofOneOp = index.isValid() && hasOneOpInEachRow(by);
  addOpEntries(menu, state_, ofOneOp ? std::optional(rows_->rowAt(index.row()).op) : std::nullopt,
               index.isValid() ? changeFor(state_.profile(), rows_->rowAt(index.row()), by) : std::nullopt);
}

// Columns that do not fit stay within reach of the scroll bar.
void OpTable::fitColumns() {
  const OpColumns& columns = rows_->columns();
  const std::vector<int> widths = columns.widthsIn(width() - verticalScrollBar()->sizeHint().width());
  int place = 0;
  for (const bool fits : {true, false}) {
    for (int column = 0; column < columns.count(); ++column) {
      if ((widths[column] > 0) != fits) continue;
      setColumnHidden(column, columns.naturalWidth(column) == 0);
      setColumnWidth(column, fits ? widths[column] : columns.naturalWidth(column));
      horizontalHeader()->moveSection(horizontalHeader()->visualIndex(column), place++);
    }
  }
}

void OpTable::resizeEvent(QResizeEvent* event) {
  fitColumns();
  QTableView::resizeEvent(event);
}

void OpTable::paintEvent(QPaintEvent* event) {
  QTableView::paintEvent(event);
  if (!state_.report() || rows_->rowCount({}) > 0) return;
  const QString filter = lineOf(state_.scope().filter.text());
  QPainter painter(viewport());
  drawLine(
      painter, QRectF(16, 0, viewport()->width() - 32, 72),
      filter.isEmpty() ? "No ops in this scope." : QString("No ops match “%1”. Esc clears the search.").arg(filter),
      {font(), currentTheme().muted, Qt::AlignHCenter});
}

}  // namespace opscope
