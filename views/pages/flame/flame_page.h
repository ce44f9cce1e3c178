#pragma once

#include <QLabel>

#include "views/cards/card_view.h"
#include "views/pages/flame/flame_card.h"
#include "views/scoped_page.h"

namespace opscope {

class FlamePage final : public ScopedPage {
  Q_OBJECT

 public:
  explicit FlamePage(ViewState& state, QWidget* parent = nullptr);

  FigureRequest figure() const override;
  const FlameLook& look() const { return look_; }

 private:
  void analyse() override;
  void setSection(Section section);
  void zoomTo(uint32_t node);

  FlameRequest request_;
  FlameLook look_;
  CardView* cards_;
  QBoxLayout* bases_;
  QLabel* matches_;
};

}  // namespace opscope
