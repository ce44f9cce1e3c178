#pragma once

#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>
#include <functional>

namespace opscope {

// Offers whole words for the part of one that stands before a field's cursor.
class WordCompleter final : public QCompleter {
 public:
  // `replace` is given the length of that part, and the word to put in its place.
  WordCompleter(QWidget* field, const std::function<void(int length, const QString& word)>& replace);

  // Shows nothing where the part is a word already. `cursor` is in the field.
  void offer(const std::vector<std::string>& words, const QString& part, QRect cursor);
  // Whether the key is for the list, which gets what the field ignores.
  bool wants(const QKeyEvent& event) const;

 private:
  QStringListModel* words_ = new QStringListModel(this);
};

}  // namespace opscope
