#pragma once

#include "model/analysis/ops/roofline.h"
#include "views/cards/card_view.h"
#include "views/scoped_page.h"

namespace opscope {

class RooflinePage final : public ScopedPage {
  Q_OBJECT

 public:
  explicit RooflinePage(ViewState& state, QWidget* parent = nullptr);

  FigureRequest figure() const override;

 private:
  void analyse() override;
  void addPeakField(QBoxLayout& row, const QString& name, const QString& unit, double size,
                    std::optional<double> Peaks::* peak);

  Peaks given_;
  std::shared_ptr<const Roofline> roofline_;
  CardView* cards_;
};

}  // namespace opscope
