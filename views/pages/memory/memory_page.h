#pragma once

#include <QMenu>

#include "views/controls/choice_row.h"
#include "views/page.h"
#include "views/pages/memory/memory_look.h"
#include "views/pages/metrics/plot_view.h"
#include "views/state/latest_job.h"

namespace opscope {

class MemoryPage final : public Page {
  Q_OBJECT

 public:
  explicit MemoryPage(ViewState& state, QWidget* parent = nullptr);

  ViewOptions options() const override;
  void apply(const ViewOptions& options) override;
  void showOnly(const QString& place) override;
  bool busy() const override { return job_.busy(); }

  const MemoryLook& look() const { return look_; }

 private:
  void fillMenu();
  void study(const MemoryOptions& options);
  void moveCursor(std::optional<Moment> moment);
  void refresh();

  ViewState& state_;
  MemoryOptions options_;
  MemoryLook look_;
  PlotView* cards_;
  QMenu* menu_ = new QMenu(this);
  QPushButton* heapButton_;
  ChoiceRow<OwnerBy>* by_ = nullptr;
  LatestJob job_;
};

}  // namespace opscope
