#include "views/pages/path/path_page.h"

#include <QBoxLayout>

#include "views/controls/widgets.h"
#include "views/pages/path/change_panel.h"
#include "views/pages/path/path_spec.h"

namespace opscope {

PathPage::PathPage(ViewState& state, QWidget* parent) : Page(parent), state_(state), cards_(new CardView(state)) {
  cards_->setAccessibleName("Path");
  cards_->setCards({noticeCard("Working out what waited for what…")});
  QBoxLayout* column = columnIn(this);
  column->addWidget(new ChangePanel(state));
  column->addWidget(cards_, 1);
  setFocusProxy(cards_);
  connect(&state, &ViewState::pathLoaded, this, &PathPage::takePath);
  connect(&state, &ViewState::changesChanged, this, &PathPage::predict);
  state.loadPath();
  if (state.path()) takePath();
}

void PathPage::takePath() {
  study_.path = state_.path();
  if (!study_.path) {
    return suggestionsJob_.start([document = state_.document()] { return document.path().status(); },
                                 [this](const absl::Status& status) { cards_->setCards({noPathCard(status)}); });
  }
  suggestionsJob_.start([path = study_.path] { return path->suggest(); },
                        [this](std::vector<Prediction> suggestions) {
                          study_.suggestions = std::move(suggestions);
                          refresh();
                        });
  refresh();
  predict();
}

void PathPage::predict() {
  if (!study_.path) return;
  if (state_.changes().empty()) {
    predictionJob_.cancel();
    study_.prediction.reset();
    return refresh();
  }
  predictionJob_.start([path = study_.path, changes = state_.changes()] { return path->predict(changes); },
                       [this](absl::StatusOr<Prediction> prediction) {
                         study_.prediction = std::move(prediction);
                         refresh();
                       });
}

void PathPage::refresh() { cards_->setCards(pathCards(study_, false)); }

ViewOptions PathPage::options() const { return {{}, PathOptions{state_.changes()}}; }

void PathPage::apply(const ViewOptions& options) { state_.setChanges(options.as<PathOptions>().changes); }

}  // namespace opscope
