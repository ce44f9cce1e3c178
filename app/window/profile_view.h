#pragma once

#include <QSplitter>
#include <QStackedWidget>

#include "views/blocks/blocks_page.h"
#include "views/ops/ops_panel.h"
#include "views/timeline/timeline_view.h"

class QToolButton;

namespace opscope {

// One open profile: the rail of pages, the pages under their scope, and the inspector.
class ProfileView final : public QWidget {
  Q_OBJECT

 public:
  enum class Page : uint8_t { Timeline, Ops, Blocks };

  explicit ProfileView(const Document& document, QWidget* parent = nullptr);
  ~ProfileView() override;

  ViewState& state() { return state_; }
  TimelineView& timeline() const { return *timeline_; }
  Page page() const { return static_cast<Page>(pages_->currentIndex()); }
  bool hasPage(Page page) const;
  void showPage(Page page);
  // To the next or previous of the lit slices.
  void stepThrough(bool forward);
  // Of the page that is shown; nothing while its numbers are not ready.
  std::optional<Figure> figure() const;

 protected:
  void showEvent(QShowEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QWidget* buildRail();
  void addCommands();
  void applyLayout();

  ViewState state_;
  TimelineView* timeline_;
  OpsPanel* drawer_;
  BlocksPage* blocks_ = nullptr;  // Null for a profile without blocks.
  QWidget* inspector_;
  QWidget* rail_ = nullptr;
  QList<QPushButton*> pageButtons_;
  QToolButton* drawerButton_ = nullptr;
  QStackedWidget* pages_ = new QStackedWidget;
  QSplitter* timelineAndDrawer_ = new QSplitter(Qt::Vertical);
  QSplitter* pagesAndInspector_ = new QSplitter(Qt::Horizontal);
};

}  // namespace opscope
