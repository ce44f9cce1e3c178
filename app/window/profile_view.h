#pragma once

#include <QSplitter>
#include <QStackedWidget>
#include <QTimer>
#include <map>

#include "views/catalog.h"
#include "views/pages/ops/ops_panel.h"
#include "views/pages/timeline/timeline_view.h"

class QToolButton;

namespace opscope {

// One open profile: the rail of pages, the pages under their scope, and the inspector.
class ProfileView final : public QWidget {
  Q_OBJECT

 public:
  explicit ProfileView(const Document& document, QWidget* parent = nullptr);
  ~ProfileView() override;

  ViewState& state() { return state_; }
  TimelineView& timeline() const { return *timeline_; }
  View page() const { return page_; }
  bool hasPage(View page) const;
  void showPage(View page);
  // To the next or previous of the lit slices.
  void stepThrough(bool forward);
  bool pageIsBusy() const { return madePages_.at(page_)->busy(); }
  FigureRequest figure() const { return madePages_.at(page_)->figure(); }
  // On the timeline that of its drawer.
  FigureRequest table() const { return page_ == View::Timeline ? drawer_->figure() : figure(); }

 protected:
  void showEvent(QShowEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QWidget* buildRail();
  void addCommands();
  void revealPlace(Evidence::Place place, const QString& metrics);
  void applyLayout();
  void rememberSizes();

  ViewState state_;
  TimelineView* timeline_;
  OpsPanel* drawer_;
  QWidget* inspector_;
  QWidget* rail_ = nullptr;
  View page_ = View::Overview;
  std::map<View, Page*> madePages_;  // Each is made when it is first shown.
  std::map<View, QPushButton*> pageButtons_;
  QTimer sizesSettled_;
  QToolButton* drawerButton_ = nullptr;
  QStackedWidget* pages_ = new QStackedWidget;
  QSplitter* timelineAndDrawer_ = new QSplitter(Qt::Vertical);
  QSplitter* pagesAndInspector_ = new QSplitter(Qt::Horizontal);
};

}  // namespace opscope
