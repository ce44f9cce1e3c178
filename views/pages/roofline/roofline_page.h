#pragma once

#include <QBoxLayout>
#include <QLineEdit>
#include <utility>
#include <vector>

#include "model/analysis/ops/roofline.h"
#include "views/cards/card_view.h"
#include "views/pages/roofline/roofline_spec.h"
#include "views/scoped_page.h"

namespace opscope {

class RooflinePage final : public ScopedPage {
  Q_OBJECT

 public:
  explicit RooflinePage(ViewState& state, QWidget* parent = nullptr);

  ViewOptions options() const override;
  void apply(const ViewOptions& options) override;

 private:
  void analyse() override;
  void addPeakField(QBoxLayout& row, const PeakInput& input);

  Peaks given_;
  std::vector<std::pair<const PeakInput*, QLineEdit*>> fields_;
  std::shared_ptr<const Roofline> roofline_;
  CardView* cards_;
};

}  // namespace opscope
