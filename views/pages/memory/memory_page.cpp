#include "views/pages/memory/memory_page.h"

#include "model/analysis/memory/heap_summary.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"
#include "views/state/view_state.h"

namespace opscope {

MemoryPage::MemoryPage(ViewState& state, QWidget* parent)
    : Page(parent), state_(state), cards_(new PlotView(state)), heapButton_(menuButton(menu_)) {
  cards_->setAccessibleName("Memory");
  cards_->setCards({noticeCard("Replaying the allocations…")});
  heapButton_->setText("Memory");
  look_ = {.profile = &state.profile(), .plot = cards_->look(), .choose = [this](AllocationId id) {
             options_.allocation = id;
             refresh();
           }};
  std::vector<ChoiceRow<OwnerBy>::Choice> choices;
  choices.reserve(kOwnerBys.size());
  for (const OwnerBy by : kOwnerBys) choices.push_back({qt(titleOf(by)), by});
  by_ = new ChoiceRow<OwnerBy>(choices, [this](OwnerBy by) {
    study({options_.program, options_.heap, by, options_.moment, options_.allocation});
  });

  QBoxLayout* row = rowIn(nullptr, {kCardPadding, 10, kCardPadding, 0}, 8);
  row->addWidget(heapButton_);
  row->addWidget(textButton("Go to the peak", "flat", [this] { moveCursor({}); }));
  row->addStretch();
  row->addWidget(plainLabel("Owners by", "muted"));
  row->addWidget(by_);
  QBoxLayout* column = columnIn(this);
  column->addLayout(row);
  column->addWidget(cards_, 1);
  setFocusProxy(cards_);

  connect(menu_, &QMenu::aboutToShow, this, &MemoryPage::fillMenu);
  connect(cards_, &PlotView::clicked, this, [this](TimeRange around) {
    if (look_.study) moveCursor(look_.study->bands->highestIn(around));
  });
  const auto stepBy = [this](int64_t entries) {
    if (look_.study && !busy())
      moveCursor(static_cast<Moment>(std::clamp<int64_t>(look_.study->state.moment + entries, 0, look_.heap().last())));
  };
  addCommand(this, "Move the cursor to the peak", "P", [this] { moveCursor({}); });
  addCommand(this, "Move the cursor one entry back", ",", [stepBy] { stepBy(-1); });
  addCommand(this, "Move the cursor one entry on", ".", [stepBy] { stepBy(1); });
  study({});
}

void MemoryPage::fillMenu() {
  const Profile& profile = state_.profile();
  const auto add = [this](const std::string& name, std::optional<size_t> program, size_t heap) {
    menu_->addAction(withoutMnemonics(lineOf(name)), this, [=, this] { study({program, heap, options_.by}); });
  };
  menu_->clear();
  for (size_t heap = 0; heap < profile.heaps.size(); ++heap) add(profile.heaps[heap].name, std::nullopt, heap);
  const bool anyRan = std::ranges::any_of(profile.programs, &StoredProgram::ran);
  for (size_t program = 0; program < profile.programs.size(); ++program) {
    if (anyRan && !profile.programs[program].ran) continue;
    const std::string name = "The plan of " + profile.programs[program].label;
    add(name, program, 0);
    if (!look_.study || look_.study->program != program) continue;
    for (size_t space = 1; space < look_.study->heapNames.size(); ++space)
      add(name + ": " + look_.study->heapNames[space], program, space);
  }
}

void MemoryPage::moveCursor(std::optional<Moment> moment) {
  study({options_.program, options_.heap, options_.by, moment});
}

void MemoryPage::study(const MemoryOptions& options) {
  options_ = options;
  by_->setChosen(options.by);
  job_.start([document = state_.document(), options,
              before = look_.study] { return studyMemory(document, options, before.get()); },
             [this](absl::StatusOr<MemoryStudy> study) {
               const QString fault = qt(std::string(study.status().message()));
               look_.study = study.ok() ? std::make_shared<const MemoryStudy>(*std::move(study)) : nullptr;
               if (!look_.study) return cards_->setCards({noticeCard("This profile " + fault + '.')});
               options_.program = look_.study->program;
               options_.heap = look_.study->heap;
               heapButton_->setText(
                   withoutMnemonics(fontMetrics().elidedText(lineOf(look_.study->title), Qt::ElideMiddle, 240)));
               refresh();
             });
}

void MemoryPage::refresh() {
  if (!look_.study) return;
  const std::vector<AllocationId>& alive = look_.study->state.alive;
  look_.chosen = options_.allocation || alive.empty() ? options_.allocation : alive[0];
  cards_->setCards(memoryCards(look_));
}

ViewOptions MemoryPage::options() const {
  const Profile& profile = state_.profile();
  return {{.range = profile.hasTimeline() ? std::optional(state_.viewport().range().clippedTo(profile.range()))
                                          : std::nullopt},
          options_};
}

void MemoryPage::apply(const ViewOptions& options) {
  state_.changeViewport([&](Viewport& viewport) { viewport.jumpTo(options.scope.range.value_or(viewport.whole())); });
  study(options.as<MemoryOptions>());
}

void MemoryPage::showOnly(const QString& place) {
  if (const auto at = parsePlaceInMemory(place.toStdString()))
    study({.heap = at->first, .by = options_.by, .moment = at->second});
}

}  // namespace opscope
