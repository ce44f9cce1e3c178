#include "views/pages/path/change_panel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>
#include <algorithm>
#include <set>

#include "model/analysis/path/what_if.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"

namespace opscope {
namespace {

using Target = Change::Target;

constexpr auto kStops = std::to_array<double>({0.25, 0.5, 0.8, 1, 1.1, 1.25, 1.5, 2, 3, 4, 8, Change::kFree});

int stopOf(double factor) { return static_cast<int>(std::ranges::lower_bound(kStops, factor) - kStops.begin()); }

// Those that the profile has something for.
std::vector<Change> offeredChanges(const Profile& profile) {
  std::vector<Change> changes = {{.target = Target::Host, .factor = Change::kFirstTry}};
  const bool hasDevice = profile.sections.contains(Section::DeviceOps);
  if (hasDevice)
    changes.insert(changes.end(), {{.target = Target::Device, .factor = Change::kFirstTry},
                                   {.target = Target::Launch, .factor = Change::kFirstTry}});
  const auto has = [&](auto test) { return std::ranges::any_of(profile.ops, test); };
  if (has([](const Op& op) { return op.traits.contains(Trait::InputWait); })) changes.push_back(withoutInput(profile));
  for (const OpClass opClass : kOpClasses) {
    if (has([&](const Op& op) { return op.opClass == opClass && (!hasDevice || op.section == Section::DeviceOps); }))
      changes.push_back({.target = Target::Class, .opClass = opClass, .factor = Change::kFirstTry});
  }
  if (hasDevice && has([](const Op& op) { return op.traits.contains(Trait::Sync); }))
    changes.push_back({.target = Target::Sync, .pattern = "."});
  std::set<int64_t> ranks;
  for (const TrackGroup& group : profile.groups) {
    if (group.rank) ranks.insert(*group.rank);
  }
  for (const int64_t rank : ranks.size() > 1 ? ranks : std::set<int64_t>())
    changes.push_back({.target = Target::Rank, .rank = rank});
  return changes;
}

}  // namespace

ChangePanel::ChangePanel(ViewState& state, QWidget* parent)
    : QWidget(parent),
      state_(state),
      list_(columnIn(nullptr, {}, 2)),
      showButton_(textButton("Show on the timeline", "", [this] {
        state_.setShowsPrediction(true);
        state_.show({});
      })) {
  QPushButton* add = menuButton(makeMenu());
  add->setText("What if…");
  QBoxLayout* head = rowIn(nullptr, {}, 12);
  head->addWidget(add);
  head->addWidget(elidedLabel("Or click a row below, or right-click any op or slice. Changes combine."), 1);
  head->addWidget(showButton_);
  QBoxLayout* column = columnIn(this, {kCardPadding, 10, kCardPadding, 0}, 4);
  column->addLayout(head);
  column->addLayout(list_);
  connect(&state, &ViewState::changesChanged, this, &ChangePanel::followState);
  followState();
}

QMenu* ChangePanel::makeMenu() {
  auto* menu = new QMenu(this);
  for (const Change& change : offeredChanges(state_.profile()))
    menu->addAction(withoutMnemonics(qt(titleOf(change, state_.profile()))), this,
                    [this, change] { state_.tryChange(change); });
  return menu;
}

void ChangePanel::addRow(const Change& change) {
  constexpr int kSliderWidth = 240;
  constexpr int kEffectWidth = 148;
  const size_t index = rows_.size();
  const QString subject = qt(subjectOf(change, state_.profile()));
  const Row& row =
      rows_.emplace_back(Row{change, change.hasFactor() ? new QSlider(Qt::Horizontal) : nullptr, plainLabel()});
  auto* line = new QWidget;
  QBoxLayout* layout = rowIn(line, {8, 0, 0, 0}, 12);
  layout->addWidget(elidedLabel(subject), 1);
  if (row.slider != nullptr) {
    row.slider->setAccessibleName(subject);
    row.slider->setRange(0, static_cast<int>(kStops.size()) - 1);
    row.slider->setPageStep(1);
    row.slider->setFixedWidth(kSliderWidth);
    connect(row.slider, &QSlider::valueChanged, this, [this, index](int stop) {
      std::vector<Change> changes = state_.changes();
      changes[index].factor = kStops[static_cast<size_t>(stop)];
      state_.setChanges(std::move(changes));
    });
    layout->addWidget(row.slider);
  }
  row.effect->setFixedWidth(kEffectWidth);
  layout->addWidget(row.effect);
  layout->addWidget(iconButton("close", "Remove this change", [this, index] {
    std::vector<Change> changes = state_.changes();
    changes.erase(changes.begin() + static_cast<ptrdiff_t>(index));
    state_.setChanges(std::move(changes));
  }));
  list_->addWidget(line);
}

void ChangePanel::followState() {
  const std::vector<Change>& changes = state_.changes();
  // A slider that is being dragged must stay.
  if (!std::ranges::equal(changes, rows_,
                          [](const Change& change, const Row& row) { return change.isOfSame(row.change); })) {
    clearLayout(*list_);
    rows_.clear();
    for (const Change& change : changes) addRow(change);
  }
  for (size_t index = 0; index < changes.size(); ++index) {
    const Row& row = rows_[index];
    row.effect->setText(qt(effectOf(changes[index])));
    if (row.slider == nullptr) continue;
    const QSignalBlocker keepExact(row.slider);
    row.slider->setValue(stopOf(changes[index].factor));
  }
  showButton_->setEnabled(!changes.empty());
}

}  // namespace opscope
