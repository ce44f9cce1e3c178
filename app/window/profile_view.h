#pragma once

#include <QSplitter>
#include <QStackedWidget>
#include <QTimer>
#include <map>
#include <utility>

#include "views/pages/ops/ops_panel.h"
#include "views/pages/timeline/predicted_timeline.h"
#include "views/pages/timeline/timeline_view.h"
#include "views/view_spec.h"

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
  const ViewSpec& page() const { return *page_; }
  bool isOn(const ViewSpec& page) const { return page_ == &page; }
  bool hasPage(const ViewSpec& page) const { return page.hasData(state_.document()); }
  void showPage(const ViewSpec& page);
  // To the next or previous of the lit slices.
  void stepThrough(bool forward);
  bool pageIsBusy() const { return madePages_.at(page_)->busy() || predicted_->busy(); }
  ViewOptions options() const { return madePages_.at(page_)->options(); }
  // The view whose data is the table on screen, and its options. On the timeline that is its drawer.
  std::pair<const ViewSpec*, ViewOptions> table() const;
  Arrangement arrangement() const;
  // Returns what this profile does not have of it.
  QStringList arrange(const Arrangement& arrangement);

 protected:
  void showEvent(QShowEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QWidget* buildRail();
  Page& pageOf(const ViewSpec& view);
  void addCommands();
  void revealPlace(Evidence::Place place, const QString& pattern);
  void applyLayout();
  void rememberSizes();

  ViewState state_;
  TimelineView* timeline_;
  PredictedTimeline* predicted_;
  OpsPanel* drawer_;
  QWidget* inspector_;
  QWidget* rail_ = nullptr;
  const ViewSpec* page_ = nullptr;
  std::map<const ViewSpec*, Page*> madePages_;  // Each is made when it is first shown.
  std::map<const ViewSpec*, QPushButton*> pageButtons_;
  QTimer sizesSettled_;
  QToolButton* drawerButton_ = nullptr;
  QStackedWidget* pages_ = new QStackedWidget;
  QSplitter* timelineAndDrawer_ = new QSplitter(Qt::Vertical);
  QSplitter* pagesAndInspector_ = new QSplitter(Qt::Horizontal);
};

}  // namespace opscope
