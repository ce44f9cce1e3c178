#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "views/page.h"
#include "views/pages/ops/op_table.h"

namespace opscope {

// The op table under its choices of section and grouping: the Ops page, and without the breakdown, the drawer.
class OpsPanel final : public Page {
  Q_OBJECT

 public:
  OpsPanel(ViewState& state, bool withBreakdown, QWidget* parent = nullptr);

  ViewOptions options() const override;
  void apply(const ViewOptions& options) override;

 private:
  void chooseSection(Section section);
  void chooseArgument(bool forColumn);
  void listCalls();
  void showChoices();

  ViewState& state_;
  OpTable* table_;
  QBoxLayout* sections_;
  QLabel* coverage_;
  QPushButton* grouping_;
};

}  // namespace opscope
