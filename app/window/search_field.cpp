#include "app/window/search_field.h"

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QRegularExpression>

#include "model/analysis/query/arguments.h"
#include "model/text/numbers.h"
#include "views/canvas/icons.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"

namespace opscope {
namespace {

QString textOf(const HitTotals& totals) {
  if (!totals.deviceNs || !totals.hostNs)
    return qt(formatDuration(totals.deviceNs.value_or(totals.hostNs.value_or(0))));
  return qt("device " + formatDuration(*totals.deviceNs) + ", host " + formatDuration(*totals.hostNs));
}

QString statusOf(const ViewState& state) {
  if (!state.searchError().isEmpty()) return state.searchError();
  const SliceSet* hits = state.hits();
  if (hits == nullptr || !state.profile().hasTimeline()) return {};
  if (hits->size() == 0) return "no hits";
  const auto count = static_cast<int64_t>(hits->size());
  const QString total = textOf(hits->totals());
  if (!hits->contains(state.selection())) return qt(countOf(count, "hit")) + ", " + total;
  const auto rank = static_cast<int64_t>(hits->rankOf(state.profile(), state.selection()));
  return QString("%1 of %2, %3").arg(qt(formatCount(rank + 1)), qt(formatCount(count)), total);
}

}  // namespace

SearchField::SearchField(QWidget* parent)
    : QLineEdit(parent),
      status_(plainLabel({}, "muted")),
      completer_(new WordCompleter(this, [this](int length, const QString& key) {
        setSelection(cursorPosition() - length, length);
        insert(key);
      })) {
  setAccessibleName("Search");
  setPlaceholderText("Search and filter ops, or > for commands");
  addAction(themedIcon("search"), LeadingPosition);
  findChild<QToolButton*>()->setAccessibleName("Search");
  status_->setParent(this);
  status_->setFont(textFont(text_size::kAxis));
  status_->setAttribute(Qt::WA_TransparentForMouseEvents);
  connect(this, &QLineEdit::textEdited, this, [this](const QString& text) {
    if (view_) view_->state().setSearch(text == ">" ? QString() : text);
    if (text != ">") return offerKeys(false);

    clear();
    emit commandsRequested();
  });
}

void SearchField::attach(ProfileView* view) {
  if (view_) view_->state().disconnect(this);
  view_ = view;
  setVisible(view != nullptr);
  if (view == nullptr) return;
  connect(&view->state(), &ViewState::searchChanged, this, &SearchField::refresh);
  connect(&view->state(), &ViewState::selectionChanged, this, &SearchField::refresh);
  refresh();
}

// Unasked, only a term that has begun as a key is completed, since most are plain words.
void SearchField::offerKeys(bool asked) {
  static const QRegularExpression kLastTerm(R"((?:^|\s)-?((?:[^\s"]|"[^"]*(?:"|$))*)$)");
  const auto partNow = [this] { return kLastTerm.match(text().left(cursorPosition())).captured(1); };
  const QString part = partNow();
  if (!view_ || (!asked && !part.startsWith("arg.") && !part.contains(':'))) return completer_->popup()->hide();
  view_->state().withArgumentNames(this, [=, this](const std::vector<std::string>& names) {
    if (!view_ || !hasFocus() || partNow() != part) return;
    completer_->offer(searchKeysOf(view_->state().profile(), names), part, {cursorRect().left(), 0, 0, height()});
  });
}

void SearchField::refresh() {
  if (!view_) return;
  const ViewState& state = view_->state();
  if (text() != state.searchText()) setText(state.searchText());
  status_->setText(status_->fontMetrics().elidedText(statusOf(state), Qt::ElideRight, width() * 3 / 5));
  status_->adjustSize();
  status_->move(width() - status_->width() - 10, (height() - status_->height()) / 2);
  setTextMargins(0, 0, status_->width() + 4, 0);
  setToolTip(plainToolTip(state.searchError().isEmpty()
                              ? "words  /regex/  class:matmul  cat:kernel  track:stream  is:remat  dur>1ms\nblocks<108 "
                                " arg.KEY=VALUE  -TERM    Ctrl+Space lists the keys"
                              : state.searchError()));
}

// Esc belongs to the field while it has the focus.
bool SearchField::event(QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape)
    return QLineEdit::event(event);
  event->accept();
  return true;
}

void SearchField::keyPressEvent(QKeyEvent* event) {
  if (completer_->wants(*event)) {
    event->ignore();
  } else if (event->key() == Qt::Key_Space && event->modifiers() == Qt::ControlModifier) {
    offerKeys(true);
  } else if (view_ && event->key() == Qt::Key_Escape) {
    view_->state().setSearch({});
    view_->setFocus();
  } else if (view_ && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
    // The focus goes to the page, where Enter goes on, and the other keys work too.
    view_->setFocus();
    if (view_->page().window.showsHits) view_->stepThrough(!event->modifiers().testFlag(Qt::ShiftModifier));
  } else {
    QLineEdit::keyPressEvent(event);
  }
}

void SearchField::resizeEvent(QResizeEvent* event) {
  QLineEdit::resizeEvent(event);
  refresh();
}

}  // namespace opscope
