#pragma once

#include <QLabel>

#include "views/cards/card_view.h"
#include "views/controls/choice_row.h"
#include "views/pages/flame/flame_card.h"
#include "views/scoped_page.h"

namespace opscope {

class FlamePage final : public ScopedPage {
  Q_OBJECT

 public:
  explicit FlamePage(ViewState& state, QWidget* parent = nullptr);

  ViewOptions options() const override;
  void apply(const ViewOptions& options) override;
  const FlameLook& look() const { return look_; }

 private:
  void analyse() override;
  void setRequest(const FlameRequest& request);
  template <typename Value>
  void change(Value FlameRequest::* field, Value value);
  void addFold(QBoxLayout& row, const QString& name, const QString& tip, bool FlameRequest::* field);
  void showBases();
  void dropPendingFocus();
  void zoomTo(uint32_t node);

  FlameRequest request_;
  FlameLook look_;
  CardView* cards_;
  ChoiceRow<Section>* sections_ = nullptr;
  ChoiceRow<bool>* bottomUp_ = nullptr;
  std::vector<std::pair<bool FlameRequest::*, QPushButton*>> folds_;
  QBoxLayout* bases_;
  QLabel* matches_;
};

}  // namespace opscope
