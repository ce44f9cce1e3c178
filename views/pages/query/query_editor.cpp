#include "views/pages/query/query_editor.h"

#include <QAbstractItemView>
#include <QRegularExpression>
#include <QTextBlock>

#include "model/analysis/query/arguments.h"
#include "model/sql/guide.h"
#include "model/text/quoting.h"
#include "views/canvas/text.h"
#include "views/state/view_state.h"

namespace opscope {

QueryEditor::QueryEditor(ViewState& state, std::vector<std::string> words)
    : state_(state),
      words_(std::move(words)),
      completer_(new WordCompleter(this, [this](int length, const QString& word) {
        QTextCursor cursor = textCursor();
        cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, length);
        cursor.insertText(word);
      })) {
  setAccessibleName("Query");
  setFont(monoFont(text_size::kBody));
  setTabChangesFocus(true);
  setAcceptDrops(false);
}

void QueryEditor::keyPressEvent(QKeyEvent* event) {
  const bool withControl = event->modifiers().testFlag(Qt::ControlModifier);
  if (completer_->wants(*event)) return event->ignore();
  if (withControl && event->key() == Qt::Key_Space) return offerWords(true);
  if (withControl && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
    completer_->popup()->hide();
    return emit runRequested();
  }
  QPlainTextEdit::keyPressEvent(event);
  if (!event->text().isEmpty() && !withControl) offerWords(false);
}

QString QueryEditor::textBeforeCursor() const {
  return textCursor().block().text().left(textCursor().positionInBlock());
}

void QueryEditor::offerWords(bool asked) {
  static const QRegularExpression kKey(R"(\barg\([^,()]+,\s*('[^']*)$)");
  static const QRegularExpression kWord(R"(\w*$)");
  const QString line = textBeforeCursor();
  if (const QString key = kKey.match(line).captured(1); !key.isEmpty()) {
    return state_.withArgumentNames(this, [=, this](const std::vector<std::string>& names) {
      std::vector<std::string> keys;
      for (const std::string& name : names) {
        if (name.starts_with(kArgumentPrefix)) keys.push_back(sqlQuoted(name.substr(kArgumentPrefix.size())));
      }
      if (hasFocus() && textBeforeCursor() == line) completer_->offer(keys, key, cursorRect());
    });
  }
  const QString word = kWord.match(line).captured();
  if (line.count('\'') % 2 != 0 || (!asked && word.size() < 3)) return completer_->popup()->hide();
  completer_->offer(words_, word, cursorRect());
}

}  // namespace opscope
