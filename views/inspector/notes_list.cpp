#include "views/inspector/notes_list.h"

#include "model/text/names.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"

namespace opscope {

NotesList::NotesList(ViewState& state, QWidget* parent) : QWidget(parent), state_(state) {
  constexpr int kHeight = 240;
  setFixedHeight(kHeight);
  list_->setAccessibleName("Notes");
  list_->setWordWrap(true);
  list_->setTextElideMode(Qt::ElideNone);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  list_->setFont(textFont(text_size::kTable));
  list_->setContextMenuPolicy(Qt::ActionsContextMenu);
  list_->addAction("Change…", QKeySequence("F2"), this, &NotesList::changeCurrent)
      ->setShortcutContext(Qt::WidgetShortcut);
  list_->addAction("Remove", QKeySequence::Delete, this, &NotesList::removeCurrent)
      ->setShortcutContext(Qt::WidgetShortcut);
  auto* bar = withKind(new QFrame, "canvasBar");
  QBoxLayout* head = rowIn(bar, {kCardPadding - 8, 4, 0, 4});
  head->addWidget(heading("Notes", text_size::kTable), 1);
  head->addWidget(textButton("Previous", "flat", [this] { state_.walkNotes(false); }));
  head->addWidget(textButton("Next (J)", "flat", [this] { state_.walkNotes(true); }));
  QBoxLayout* column = columnIn(this, {8, 0, 8, 8}, 4);
  column->addWidget(bar);
  column->addWidget(list_);
  // Going to a note may show another page, which takes the focus.
  const auto visit = [this](const QListWidgetItem* item) {
    if (item == nullptr) return;
    state_.showNote(list_->row(item));
    list_->setFocus();
  };
  connect(list_, &QListWidget::itemClicked, this, visit);
  list_->addAction("Go there", QKeySequence(Qt::Key_Return), this, [=, this] { visit(list_->currentItem()); })
      ->setShortcutContext(Qt::WidgetShortcut);
  connect(list_, &QListWidget::itemDoubleClicked, this, &NotesList::changeCurrent);
  connect(&state, &ViewState::notesChanged, this, &NotesList::refresh);
  connect(&state, &ViewState::noteShown, this, [this](size_t index) { list_->setCurrentRow(static_cast<int>(index)); });
  refresh();
}

void NotesList::refresh() {
  list_->clear();
  for (const Note& note : state_.notes())
    list_->addItem(QString("%1 · ").arg(list_->count() + 1) + qt(note.placeIn(state_.document())) +
                   QChar::LineSeparator + qt(printable(note.text)));
  if (list_->count() == 0 || parentWidget() != nullptr) setVisible(list_->count() > 0);
}

void NotesList::changeCurrent() {
  if (list_->currentRow() >= 0) emit state_.noteRequested(state_.notes()[list_->currentRow()]);
}

void NotesList::removeCurrent() {
  if (list_->currentRow() < 0) return;
  Notes notes = state_.notes();
  notes.erase(notes.begin() + list_->currentRow());
  state_.setNotes(std::move(notes));
}

}  // namespace opscope
