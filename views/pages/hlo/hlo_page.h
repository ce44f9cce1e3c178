#pragma once

#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

#include "views/cards/card_view.h"
#include "views/page.h"
#include "views/pages/hlo/hlo_cards.h"
#include "views/state/latest_job.h"

namespace opscope {

class HloPage final : public Page {
  Q_OBJECT

 public:
  explicit HloPage(ViewState& state, QWidget* parent = nullptr);

  ViewOptions options() const override { return {{}, options_}; }
  void apply(const ViewOptions& options) override { study(options.as<HloOptions>()); }
  void showOnly(const QString& place) override;
  bool busy() const override { return job_.busy(); }

  const HloLook& look() const { return look_; }

 private:
  void fillMenu();
  void followSelection();
  void walkTo(const HloOptions& options);
  void study(const HloOptions& options);

  ViewState& state_;
  HloOptions options_;
  HloLook look_;
  std::vector<HloOptions> walked_;
  std::string followed_;
  CardView* cards_;
  QMenu* menu_ = new QMenu(this);
  QPushButton* programButton_;
  QLineEdit* search_ = new QLineEdit;
  LatestJob job_;
};

}  // namespace opscope
