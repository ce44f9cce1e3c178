#pragma once

#include <QWidget>
#include <memory>

#include "views/state/view_state.h"

class QLabel;

namespace opscope {

// The run as a replay with the state's changes has it. It shows the same step as the measured timeline, from the same
// place and at the same scale. It is hidden unless the state asks for it.
class PredictedTimeline final : public QWidget {
  Q_OBJECT

 public:
  explicit PredictedTimeline(ViewState& measured, QWidget* parent = nullptr);
  ~PredictedTimeline() override;

  bool busy() const { return job_.busy(); }

 private:
  void predict();
  void showRun(const Document& document);
  // Of the predicted run against the measured one, at the step in the middle of the view.
  Ticks offset() const;
  void follow(const ViewState& leader, ViewState& follower, Ticks shift);

  ViewState& measured_;
  std::unique_ptr<ViewState> predicted_;
  QLabel* title_;
  QWidget* timeline_ = nullptr;
  bool following_ = false;
  LatestJob job_;
};

}  // namespace opscope
