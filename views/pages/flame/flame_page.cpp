#include "views/pages/flame/flame_page.h"

#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"

namespace opscope {

FlamePage::FlamePage(ViewState& state, QWidget* parent)
    : ScopedPage(state, parent),
      cards_(new CardView(state)),
      bases_(rowIn(nullptr)),
      matches_(plainLabel({}, "muted")) {
  cards_->setAccessibleName("Flame graph");
  matches_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  look_.zoomTo = [this](uint32_t node) { zoomTo(node); };
  std::vector<Section> sections = sectionsOf(state.profile());
  std::erase(sections, Section::Untimed);
  QStringList titles;
  for (const Section section : sections) titles << qt(titleOf(section));
  QBoxLayout* row = rowIn(nullptr, {kCardPadding, 10, kCardPadding, 0}, 16);
  row->addWidget(
      choiceRow(titles, [this, sections](int choice) { setSection(sections[static_cast<size_t>(choice)]); }));
  row->addWidget(matches_, 1);
  row->addLayout(bases_);
  row->addWidget(choiceRow({"Top-down", "Bottom-up"}, [this](int choice) {
    request_.bottomUp = choice == 1;
    invalidate();
  }));
  QBoxLayout* column = columnIn(this);
  column->addLayout(row);
  column->addWidget(cards_, 1);
  setFocusProxy(cards_);
  addCommand(this, "Fit the whole graph", "0", [this] { zoomTo(0); });
  addCommand(this, "Zoom out by one caller", "Backspace", [this] {
    if (look_.tree) zoomTo(look_.tree->nodes[look_.focus].parent);
  });
  setSection(sections[0]);
}

void FlamePage::setSection(Section section) {
  const std::vector<FlameRequest::Basis> bases = flameBasesOf(state_.profile(), section);
  request_.section = section;
  request_.basis = bases[0];
  clearLayout(*bases_);
  if (bases.size() > 1) {
    bases_->addWidget(choiceRow({"Scopes", "Calls"}, [this, bases](int choice) {
      request_.basis = bases[static_cast<size_t>(choice)];
      invalidate();
    }));
  }
  invalidate();
}

void FlamePage::analyse() {
  job_.start(
      [document = state_.document(), scope = state_.scope(), request = request_] {
        return std::make_shared<const FlameTree>(flameTree(document.profile(), scope, request));
      },
      [this](std::shared_ptr<const FlameTree> tree) {
        // A search only marks nodes, so it keeps the zoom.
        const bool same = look_.tree && look_.tree->request == tree->request &&
                          look_.tree->nodes.size() == tree->nodes.size() &&
                          look_.tree->nodes[0].totalNs == tree->nodes[0].totalNs;
        look_.tree = std::move(tree);
        look_.searching = !state_.scope().filter.empty();
        const double share = look_.tree->matchingNs / std::max(look_.tree->nodes[0].totalNs, 1e-9);
        matches_->setText(look_.searching ? qt(formatPercent(share)) + " matches" : QString());
        zoomTo(same ? look_.focus : 0);
      });
}

void FlamePage::zoomTo(uint32_t node) {
  look_.focus = node;
  if (!look_.tree) return;
  Cards cards = {flameCard(state_.profile(), look_)};
  if (look_.tree->nodes[0].totalNs > 0) cards.push_back(heaviestPathsCard(state_.profile(), look_));
  cards_->setCards(std::move(cards));
}

FigureRequest FlamePage::figure() const {
  return {.view = View::Flame,
          .scope = state_.scope(),
          .section = request_.section,
          .basis = request_.basis,
          .bottomUp = request_.bottomUp,
          .focus = look_.focus};
}

}  // namespace opscope
