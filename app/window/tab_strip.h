#pragma once

#include <QScopedValueRollback>
#include <QTabBar>
#include <functional>

namespace opscope {

// Qt measures all tabs again whenever one is added, which for a thousand takes seconds.
class TabStrip : public QTabBar {
 public:
  // No tab is measured until `add` is done.
  void addMany(const std::function<void()>& add) {
    hide();
    {
      const QScopedValueRollback adding(adding_, true);
      add();
    }
    setElideMode(elideMode());  // It forgets the sizes.
    show();
  }

 protected:
  QSize tabSizeHint(int index) const override { return adding_ ? QSize(0, 0) : QTabBar::tabSizeHint(index); }
  // Tabs scroll before their names are cut to nothing.
  QSize minimumTabSizeHint(int index) const override {
    constexpr int kLegibleWidth = 160;
    return tabSizeHint(index).boundedTo({kLegibleWidth, QWIDGETSIZE_MAX});
  }

 private:
  bool adding_ = false;
};

}  // namespace opscope
