#include "views/pages/timeline/predicted_timeline.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QScopedValueRollback>
#include <algorithm>

#include "model/session/document_path.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"
#include "views/pages/timeline/timeline_view.h"

namespace opscope {
namespace {

struct Outcome {
  std::optional<Document> document;
  std::string text;
};

Outcome outcomeOf(const DocumentPath& path, std::span<const Change> changes) {
  const absl::StatusOr<Prediction> prediction = path.predict(changes);
  const absl::StatusOr<Document> document = path.predictedDocument(changes);
  if (!prediction.ok() || !document.ok())
    return {{}, "No prediction: " + std::string(document.status().message()) + '.'};
  std::string text = "Predicted: " + path.textOf(*prediction) + '.';
  for (const Change& change : changes) text += ' ' + titleOf(change, *path.profile) + '.';
  for (const std::string& caveat : path.caveatsWith(*prediction)) text += ' ' + caveat;
  return {*document, text};
}

}  // namespace

PredictedTimeline::PredictedTimeline(ViewState& measured, QWidget* parent)
    : QWidget(parent), measured_(measured), title_(paragraph({})) {
  title_->setContentsMargins(kCardPadding, 8, kCardPadding, 4);
  columnIn(this)->addWidget(title_);
  hide();
  for (const auto signal : {&ViewState::showsPredictionChanged, &ViewState::changesChanged, &ViewState::pathLoaded})
    connect(&measured, signal, this, &PredictedTimeline::predict);
  connect(&measured, &ViewState::viewportChanged, this, [this] {
    if (predicted_) follow(measured_, *predicted_, offset());
  });
}

// The view refers to the state, which as a member would go first.
PredictedTimeline::~PredictedTimeline() { delete timeline_; }

void PredictedTimeline::predict() {
  setVisible(measured_.showsPrediction());
  if (isHidden() || !measured_.path()) {
    job_.cancel();
    delete std::exchange(timeline_, nullptr);
    predicted_.reset();
    return;
  }
  title_->setText("Replaying…");
  job_.start([path = measured_.path(), changes = measured_.changes()] { return outcomeOf(*path, changes); },
             [this](const Outcome& outcome) {
               title_->setText(qt(outcome.text));
               delete std::exchange(timeline_, nullptr);
               if (outcome.document) showRun(*outcome.document);
             });
}

void PredictedTimeline::showRun(const Document& document) {
  predicted_ = std::make_unique<ViewState>(document);
  const Ticks longest = std::max(document.profile().duration, measured_.profile().duration);
  predicted_->changeViewport([&](Viewport& viewport) { viewport = Viewport(longest); });
  predicted_->changeLanes([&](Lanes& lanes) { lanes = Lanes(document, measured_.lanes().changes()); });
  timeline_ = new TimelineView(*predicted_);
  timeline_->setAccessibleName("Predicted timeline");
  // The keys and the menu stay the measured timeline's.
  qDeleteAll(timeline_->actions());
  timeline_->setContextMenuPolicy(Qt::PreventContextMenu);
  static_cast<QBoxLayout*>(layout())->addWidget(timeline_, 1);
  follow(measured_, *predicted_, offset());
  connect(predicted_.get(), &ViewState::viewportChanged, this, [this] { follow(*predicted_, measured_, -offset()); });
}

Ticks PredictedTimeline::offset() const {
  const std::vector<Step>& steps = measured_.profile().steps;
  const TimeRange view = measured_.viewport().range();
  const auto step = std::ranges::upper_bound(steps, view.begin + (view.length() / 2), {},
                                             [](const Step& one) { return one.elapsed.end; });
  // With several steps in view, both runs start together.
  if (step == steps.end() || view.length() > 2 * step->elapsed.length()) return 0;
  return predicted_->profile().steps[static_cast<size_t>(step - steps.begin())].elapsed.begin - step->elapsed.begin;
}

void PredictedTimeline::follow(const ViewState& leader, ViewState& follower, Ticks shift) {
  if (following_) return;
  const QScopedValueRollback guard(following_, true);
  const TimeRange range = leader.viewport().range();
  follower.changeViewport([&](Viewport& viewport) { viewport.show({range.begin + shift, range.end + shift}); });
}

}  // namespace opscope
