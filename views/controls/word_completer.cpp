#include "views/controls/word_completer.h"

#include <QAbstractItemView>
#include <QScrollBar>

#include "views/canvas/text.h"

namespace opscope {

WordCompleter::WordCompleter(QWidget* field, const std::function<void(int length, const QString& word)>& replace)
    : QCompleter(field) {
  setModel(words_);
  setWidget(field);
  setCompletionMode(UnfilteredPopupCompletion);
  setMaxVisibleItems(12);
  popup()->setFont(monoFont(text_size::kTable));
  popup()->setStyleSheet("QListView { border: 1px solid palette(mid); padding: 2px; }");
  connect(this, qOverload<const QString&>(&QCompleter::activated), field,
          [this, replace](const QString& word) { replace(static_cast<int>(completionPrefix().size()), word); });
}

void WordCompleter::offer(const std::vector<std::string>& words, const QString& part, QRect cursor) {
  QStringList all;
  // Whoever starts on a key cannot know that it will need quotes.
  const QString start = QString(part).remove('"');
  for (const std::string& word : words) {
    if (qt(word).remove('"').startsWith(start, Qt::CaseInsensitive)) all << qt(word);
  }
  words_->setStringList(all);
  setCompletionPrefix(part);
  if (all.isEmpty() || all.contains(part, Qt::CaseInsensitive)) return popup()->hide();
  cursor.setWidth(popup()->sizeHintForColumn(0) + popup()->verticalScrollBar()->sizeHint().width() + 12);
  complete(cursor);
  popup()->setCurrentIndex(completionModel()->index(0, 0));
}

bool WordCompleter::wants(const QKeyEvent& event) const {
  const int key = event.key();
  return popup()->isVisible() && !event.modifiers().testFlag(Qt::ControlModifier) &&
         (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab || key == Qt::Key_Escape);
}

}  // namespace opscope
