#include "views/controls/flat_table.h"

#include <QContextMenuEvent>
#include <QHeaderView>
#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>

#include "views/canvas/icons.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/style.h"
#include "views/controls/widgets.h"

namespace opscope {
namespace {

bool isNumeric(const QAbstractItemModel& model, int column) {
  return model.headerData(column, Qt::Horizontal, Qt::InitialSortOrderRole).toInt() == Qt::DescendingOrder;
}

QRect roomIn(const QRect& cell, int column) {
  return cell.adjusted(column == 0 ? kCardPadding : FlatTable::kCellPadding, 0, -FlatTable::kCellPadding, 0);
}

class Header final : public QHeaderView {
 public:
  Header() : QHeaderView(Qt::Horizontal) {
    setSectionsClickable(true);
    setFixedHeight(FlatTable::kRowHeight + 2);
  }

 protected:
  void paintSection(QPainter* painter, const QRect& rect, int column) const override {
    const Theme& theme = currentTheme();
    const bool sorted = column == sortIndicatorSection();
    const bool numeric = isNumeric(*model(), column);
    painter->fillRect(rect, theme.canvas);
    drawHorizontalRule(*painter, rect.left(), rect.right() + 1, rect.bottom(), theme.rule);
    const QRect room = roomIn(rect, column);
    const double title = drawLine(
        *painter, room, model()->headerData(column, Qt::Horizontal).toString(),
        {textFont(text_size::kTable), sorted ? theme.text : theme.muted, numeric ? Qt::AlignRight : Qt::AlignLeft});
    if (!sorted) return;
    paintIcon(
        *painter,
        QRectF(numeric ? room.right() - title - kIconSize : room.left() + title, rect.top() + 6, kIconSize, kIconSize),
        sortIndicatorOrder() == Qt::DescendingOrder ? "chevron-down" : "chevron-up", theme.text);
  }
};

}  // namespace

class FlatTable::Cells final : public QStyledItemDelegate {
 public:
  explicit Cells(FlatTable* table) : QStyledItemDelegate(table), table_(table) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    const Theme& theme = currentTheme();
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    if (selected) painter->fillRect(option.rect, theme.selectionTint());
    if (selected && index.column() == 0 && table_->hasFocus())
      painter->fillRect(QRect(option.rect.topLeft(), QSize(2, option.rect.height())), theme.accent);
    drawHorizontalRule(*painter, option.rect.left(), option.rect.right() + 1, option.rect.bottom(), theme.faintRule());
    table_->paintCell(*painter, option.rect, index);
  }

 private:
  const FlatTable* table_;
};

FlatTable::FlatTable(QWidget* parent) : QTableView(parent) {
  setHorizontalHeader(new Header);
  setItemDelegate(new Cells(this));
  verticalHeader()->hide();
  verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
  verticalHeader()->setDefaultSectionSize(kRowHeight);
  setShowGrid(false);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  setTabKeyNavigation(false);
  setSelectionBehavior(SelectRows);
  setSelectionMode(SingleSelection);
  setVerticalScrollMode(ScrollPerPixel);
  setHorizontalScrollMode(ScrollPerPixel);
}

void FlatTable::contextMenuEvent(QContextMenuEvent* event) {
  const QModelIndex index = event->reason() == QContextMenuEvent::Mouse ? indexAt(event->pos()) : currentIndex();
  QMenu* menu = newContextMenu(this);
  addMenuEntries(*menu, index);
  if (index.isValid()) {
    QStringList cells;
    for (int column = 0; column < model()->columnCount(); ++column) {
      if (!isColumnHidden(column)) cells << index.siblingAtColumn(column).data().toString();
    }
    addCopyEntry(*menu, "Copy the cell", index.data().toString());
    addCopyEntry(*menu, "Copy the row", cells.join('\t'));
  }
  if (menu->isEmpty()) return menu->deleteLater();
  menu->popup(event->globalPos());
}

void FlatTable::paintCell(QPainter& painter, const QRect& cell, const QModelIndex& index) const {
  const QColor& ink = currentTheme().text;
  drawLine(painter, roomIn(cell, index.column()), index.data().toString(),
           isNumeric(*model(), index.column())
               ? TextStyle{monoFont(text_size::kTable), ink, Qt::AlignRight}
               : TextStyle{textFont(text_size::kTable), ink, Qt::AlignLeft, Qt::ElideMiddle});
}

}  // namespace opscope
