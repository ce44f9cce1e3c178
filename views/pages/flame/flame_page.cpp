#include "views/pages/flame/flame_page.h"

#include "model/analysis/ops/grouping.h"
#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"
#include "views/pages/flame/flame_spec.h"

namespace opscope {

template <typename Value>
void FlamePage::change(Value FlameRequest::* field, Value value) {
  FlameRequest changed = request_;
  changed.*field = value;
  setRequest(changed);
}

FlamePage::FlamePage(ViewState& state, QWidget* parent)
    : ScopedPage(state, parent),
      cards_(new CardView(state)),
      bases_(rowIn(nullptr)),
      matches_(plainLabel({}, "muted")) {
  cards_->setAccessibleName("Flame graph");
  matches_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  look_.zoomTo = [this](uint32_t node) { zoomTo(node); };
  std::vector<ChoiceRow<Section>::Choice> sections;
  for (const Section section : sectionsOf(state.profile())) {
    if (section != Section::Untimed) sections.push_back({qt(titleOf(section)), section});
  }
  sections_ = new ChoiceRow<Section>(sections, [this](Section section) {
    request_.section = section;
    change(&FlameRequest::basis, flameBasesOf(state_.profile(), section)[0]);
    showBases();
  });
  bottomUp_ = new ChoiceRow<bool>({{"Top-down", false}, {"Bottom-up", true}},
                                  [this](bool bottomUp) { change(&FlameRequest::bottomUp, bottomUp); });
  QBoxLayout* row = rowIn(nullptr, {kCardPadding, 10, kCardPadding, 0}, 16);
  row->addWidget(sections_);
  row->addWidget(matches_, 1);
  QBoxLayout* folds = rowIn(nullptr, {}, 4);
  if (isUseful(GroupBy::Layer, state.profile()))
    addFold(*folds, "Fold layers", "One node for the modules of alike layers", &FlameRequest::foldLayers);
  if (std::ranges::any_of(state.profile().ops, &Op::isLibraryFrame))
    addFold(*folds, "Fold libraries", "One node for a run of library frames", &FlameRequest::foldLibraries);
  row->addLayout(folds);
  row->addLayout(bases_);
  row->addWidget(bottomUp_);
  QBoxLayout* column = columnIn(this);
  column->addLayout(row);
  column->addWidget(cards_, 1);
  setFocusProxy(cards_);
  addCommand(this, "Fit the whole graph", "0", [this] { zoomTo(0); });
  addCommand(this, "Zoom out by one caller", "Backspace", [this] {
    if (look_.tree) zoomTo(look_.tree->nodes[look_.focus].parent);
  });
  connect(&state, &ViewState::scopeChanged, this, &FlamePage::dropPendingFocus);
  setRequest(requestOf({}, state.profile()));
  showBases();
}

void FlamePage::addFold(QBoxLayout& row, const QString& name, const QString& tip, bool FlameRequest::* field) {
  QPushButton* button = textButton(name, "flat", [this, field] { change(field, !(request_.*field)); });
  button->setCheckable(true);
  button->setToolTip(tip);
  row.addWidget(button);
  folds_.emplace_back(field, button);
}

void FlamePage::setRequest(const FlameRequest& request) {
  request_ = request;
  dropPendingFocus();
  invalidate();
}

void FlamePage::showBases() {
  using Basis = FlameRequest::Basis;
  clearLayout(*bases_);
  std::vector<ChoiceRow<Basis>::Choice> choices;
  for (const Basis basis : flameBasesOf(state_.profile(), request_.section))
    choices.push_back({basis == Basis::Calls ? "Calls" : (basis == Basis::Scopes ? "Scopes" : "Modules"), basis});
  if (choices.size() < 2) return;
  auto* row = new ChoiceRow<Basis>(choices, [this](Basis basis) { change(&FlameRequest::basis, basis); });
  row->setChosen(request_.basis);
  bases_->addWidget(row);
}

// A focus that was applied waits for its tree, and means nothing in another.
void FlamePage::dropPendingFocus() {
  if (!look_.tree) look_.focus = 0;
}

void FlamePage::analyse() {
  job_.start(
      [document = state_.document(), scope = state_.scope(), request = request_] {
        return std::make_shared<const FlameTree>(flameTree(document.profile(), scope, request));
      },
      [this](std::shared_ptr<const FlameTree> tree) {
        // A search only marks nodes, so it keeps the zoom.
        const bool keepsFocus = look_.tree ? look_.tree->request == tree->request &&
                                                 look_.tree->nodes.size() == tree->nodes.size() &&
                                                 look_.tree->nodes[0].totalNs == tree->nodes[0].totalNs
                                           : look_.focus < tree->nodes.size();
        look_.tree = std::move(tree);
        look_.searching = !state_.scope().filter.empty();
        const double share = look_.tree->matchingNs / std::max(look_.tree->nodes[0].totalNs, 1e-9);
        matches_->setText(look_.searching ? qt(formatPercent(share)) + " matches" : QString());
        zoomTo(keepsFocus ? look_.focus : 0);
      });
}

void FlamePage::zoomTo(uint32_t node) {
  look_.focus = node;
  if (!look_.tree) return;
  Cards cards = {flameCard(state_.profile(), look_)};
  if (look_.tree->nodes[0].totalNs > 0) cards.push_back(heaviestPathsCard(state_.profile(), look_));
  cards_->setCards(std::move(cards));
}

ViewOptions FlamePage::options() const {
  return {state_.scope(), FlameOptions{.section = request_.section,
                                       .basis = request_.basis,
                                       .bottomUp = request_.bottomUp,
                                       .foldLayers = request_.foldLayers,
                                       .foldLibraries = request_.foldLibraries,
                                       .focus = look_.focus}};
}

void FlamePage::apply(const ViewOptions& options) {
  const auto own = options.as<FlameOptions>();
  state_.setScope(options.scope);
  job_.cancel();
  look_.tree.reset();
  setRequest(requestOf(own, state_.profile()));
  look_.focus = own.focus;
  sections_->setChosen(request_.section);
  bottomUp_->setChosen(request_.bottomUp);
  for (const auto& [field, button] : folds_) button->setChecked(request_.*field);
  showBases();
}

}  // namespace opscope
