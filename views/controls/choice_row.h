#pragma once

#include <QBoxLayout>
#include <QPushButton>
#include <functional>
#include <utility>
#include <vector>

#include "views/controls/widgets.h"

namespace opscope {

// Flat buttons of which one is on; at first, the first.
template <typename Value>
class ChoiceRow final : public QWidget {
 public:
  struct Choice {
    QString name;
    Value value;
  };

  ChoiceRow(const std::vector<Choice>& choices, const std::function<void(Value)>& chosen) {
    QBoxLayout* row = rowIn(this, {}, 4);
    for (const Choice& choice : choices) {
      QPushButton* button = textButton(choice.name, "flat", [chosen, value = choice.value] { chosen(value); });
      button->setCheckable(true);
      button->setAutoExclusive(true);
      button->setChecked(buttons_.empty());
      row->addWidget(button);
      buttons_.emplace_back(choice.value, button);
    }
  }

  // Turns a button on without calling `chosen`.
  void setChosen(Value value) {
    for (const auto& [own, button] : buttons_) {
      if (own == value) button->setChecked(true);
    }
  }

 private:
  std::vector<std::pair<Value, QPushButton*>> buttons_;
};

}  // namespace opscope
