#pragma once

#include <QPlainTextEdit>
#include <string>
#include <vector>

#include "views/controls/word_completer.h"

namespace opscope {

class ViewState;

// Completes the names of tables, columns and functions, and in arg() the profile's keys.
class QueryEditor final : public QPlainTextEdit {
  Q_OBJECT

 public:
  QueryEditor(ViewState& state, std::vector<std::string> words);

 signals:
  void runRequested();

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QString textBeforeCursor() const;
  void offerWords(bool asked);

  ViewState& state_;
  std::vector<std::string> words_;
  WordCompleter* completer_;
};

}  // namespace opscope
