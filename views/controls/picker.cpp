#include "views/controls/picker.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QStyledItemDelegate>
#include <algorithm>

#include "views/canvas/text.h"
#include "views/controls/style.h"
#include "views/controls/widgets.h"

namespace opscope {
namespace {

constexpr int kIndexRole = Qt::UserRole;
constexpr int kHintRole = Qt::UserRole + 1;

class HintDelegate final : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    QStyledItemDelegate::paint(painter, option, index);
    drawLine(*painter, option.rect.adjusted(option.rect.width() * 2 / 3, 0, -8, 0), index.data(kHintRole).toString(),
             {textFont(text_size::kTable), currentTheme().muted, Qt::AlignRight});
  }
};

}  // namespace

Picker::Picker(QWidget* window, const QString& prompt, std::vector<Choice> choices)
    : Overlay(window, 560), choices_(std::move(choices)) {
  auto* field = new QLineEdit;
  field->setPlaceholderText(prompt);
  field->setAccessibleName(prompt);
  list_->setFocusPolicy(Qt::NoFocus);
  list_->setItemDelegate(new HintDelegate(list_));
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setFixedHeight(340);
  QBoxLayout* layout = columnIn(card(), {8, 8, 8, 8}, 8);
  layout->addWidget(field);
  layout->addWidget(list_);
  connect(field, &QLineEdit::textChanged, this, &Picker::narrow);
  connect(list_, &QListWidget::itemClicked, this, &Picker::choose);
  narrow({});
  show();
  field->setFocus();
}

void Picker::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) return choose(list_->currentItem());
  const int step = event->key() == Qt::Key_Down ? 1 : (event->key() == Qt::Key_Up ? -1 : 0);
  if (list_->count() > 0) list_->setCurrentRow((list_->currentRow() + step + list_->count()) % list_->count());
}

void Picker::narrow(const QString& text) {
  constexpr int kMostShown = 200;
  const QStringList words = text.split(' ', Qt::SkipEmptyParts);
  list_->clear();
  for (size_t index = 0; index < choices_.size() && list_->count() < kMostShown; ++index) {
    const Choice& choice = choices_[index];
    const QString searched = choice.name + ' ' + choice.hint;
    if (!std::ranges::all_of(words, [&](const QString& word) { return searched.contains(word, Qt::CaseInsensitive); }))
      continue;
    auto* item = new QListWidgetItem(choice.name, list_);
    item->setData(kIndexRole, static_cast<qulonglong>(index));
    item->setData(kHintRole, choice.hint);
  }
  list_->setCurrentRow(0);
}

void Picker::choose(const QListWidgetItem* item) {
  if (item == nullptr) return;
  dismiss();
  choices_[item->data(kIndexRole).toULongLong()].run();
}

}  // namespace opscope
