#include "views/pages/blocks/blocks_page.h"

#include <QMenu>
#include <QMouseEvent>

#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/hover_card.h"
#include "views/controls/style.h"
#include "views/controls/widgets.h"
#include "views/state/op_menu.h"

namespace opscope {
namespace {

constexpr int kCursorSteps = 1000;
constexpr int kBarHeight = 48;

}  // namespace

BlocksPage::BlocksPage(ViewState& state, QWidget* parent)
    : Page(parent), state_(state), map_(blockMapOf(state.profile())) {
  setAccessibleName("Blocks");
  setMouseTracking(true);
  setFocusPolicy(Qt::StrongFocus);
  QBoxLayout* column = columnIn(this, {kCardPadding, 10, kCardPadding, 10});
  column->addLayout(buildChoices());
  column->addStretch();
  column->addLayout(buildReplay());
  connect(&state, &ViewState::scopeChanged, this, &BlocksPage::updateBalance);
  connect(&state, &ViewState::selectionChanged, this, qOverload<>(&QWidget::update));
  addCommand(this, "Replay the product, or pause", "Space", [this] { togglePlaying(); });
  updateBalance();
}

QLayout* BlocksPage::buildChoices() {
  QBoxLayout* row = rowIn(nullptr, {}, 4);
  row->addWidget(plainLabel("Colour by", "muted"));
  using Colouring = BlocksLook::Colouring;
  colouring_ = new ChoiceRow<Colouring>(
      {{"Thread", Colouring::Thread}, {"Duration", Colouring::Duration}, {"Order", Colouring::Order}},
      [this](Colouring colouring) {
        look_.colouring = colouring;
        update();
      });
  row->addWidget(colouring_);
  path_ = textButton("Show the path", "flat", [this] {
    look_.withPath = !look_.withPath;
    update();
  });
  path_->setCheckable(true);
  path_->setChecked(look_.withPath);
  row->addStretch();
  row->addWidget(path_);
  return row;
}

QLayout* BlocksPage::buildReplay() {
  play_ = textButton("Replay", "", [this] { togglePlaying(); });
  play_->setFixedWidth(76);
  time_ = plainLabel({}, "muted");
  time_->setFixedWidth(64);
  time_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  slider_->setAccessibleName("Time");
  slider_->setRange(0, kCursorSteps);
  connect(slider_, &QSlider::valueChanged, this, &BlocksPage::moveCursor);
  slider_->setValue(kCursorSteps);
  playing_.setInterval(16);
  connect(&playing_, &QTimer::timeout, this, [this] {
    slider_->setValue(slider_->value() + 3);
    if (slider_->value() == kCursorSteps) togglePlaying();
  });
  QBoxLayout* row = rowIn(nullptr, {}, 12);
  row->addWidget(play_);
  row->addWidget(slider_, 1);
  row->addWidget(time_);
  return row;
}

void BlocksPage::updateBalance() {
  moveCursor(slider_->value());
  balanceJob_.start(
      [document = state_.document(), scope = state_.scope()] { return threadBalance(document.profile(), scope); },
      [this](ThreadBalance balance) {
        balance_ = std::move(balance);
        update();
      });
}

void BlocksPage::moveCursor(int position) {
  const TimeRange range = state_.scope().rangeIn(state_.profile());
  showCursor(position < kCursorSteps ? std::optional(PixelScale{range, kCursorSteps}.timeAt(position)) : std::nullopt);
}

void BlocksPage::showCursor(std::optional<Ticks> cursor) {
  look_.cursor = cursor;
  const Ticks time = cursor.value_or(state_.scope().rangeIn(state_.profile()).end);
  time_->setText(qt(formatDuration(state_.profile().clock.toNs(time))));
  update();
}

void BlocksPage::apply(const ViewOptions& options) {
  const auto look = options.as<BlocksLook>();
  Scope scope = options.scope;
  scope.filter = state_.scope().filter;
  state_.setScope(scope);
  if (playing_.isActive()) togglePlaying();
  const PixelScale steps{scope.rangeIn(state_.profile()), kCursorSteps};
  slider_->setValue(look.cursor ? qRound(std::clamp<double>(steps.xOf(*look.cursor), 0, kCursorSteps)) : kCursorSteps);
  // After the slider, which knows the time only to its nearest step.
  look_ = look;
  showCursor(look.cursor);
  colouring_->setChosen(look.colouring);
  path_->setChecked(look.withPath);
}

void BlocksPage::togglePlaying() {
  if (playing_.isActive()) {
    playing_.stop();
  } else {
    if (slider_->value() == kCursorSteps) slider_->setValue(0);
    playing_.start();
  }
  play_->setText(playing_.isActive() ? "Pause" : "Replay");
}

BlocksLayout BlocksPage::blocksLayout() const {
  return {state_.profile(), map_, balance_, rect().adjusted(kCardPadding, kBarHeight, -kCardPadding, -kBarHeight - 4)};
}

void BlocksPage::paintEvent(QPaintEvent* /*event*/) {
  const Theme& theme = currentTheme();
  const Profile& profile = state_.profile();
  const BlocksLayout layout = blocksLayout();
  QPainter painter(this);
  layout.paint(painter, look_, state_.scope().rangeIn(profile), theme);
  if (const Tile* selected = tileOf(profile, state_.selection()))
    drawOutline(painter, layout.rectOf(*selected), theme.text);
  const Tile* tile = pointer_ ? layout.tileAt(*pointer_) : nullptr;
  if (tile == nullptr) return;
  const auto timeOf = [&](Ticks time) { return qt(formatDuration(profile.clock.toNs(time))); };
  const HoverCard card{
      labelOf(profile.opOf(tile->slice).name),
      std::nullopt,
      {lineOf(profile.tracks[profile.trackOf(tile->slice)].name),
       timeOf(profile.slices.length[tile->slice]) + ", from " + timeOf(profile.slices.start[tile->slice])}};
  card.paint(painter, *pointer_, layout.rectOf(*tile), rect(), theme);
}

void BlocksPage::mouseMoveEvent(QMouseEvent* event) {
  pointer_ = event->position();
  update();
}

void BlocksPage::mousePressEvent(QMouseEvent* event) {
  const Tile* tile = blocksLayout().tileAt(event->position());
  state_.select(tile != nullptr ? tile->slice : kNoSlice);
}

// The press has selected the tile.
void BlocksPage::contextMenuEvent(QContextMenuEvent* event) {
  const SliceId slice = state_.selection();
  if (slice == kNoSlice) return;
  QMenu* menu = newContextMenu(this);
  menu->addAction("Show it on the timeline", this, [this, slice] { state_.selectAndReveal(slice); });
  addOpEntries(*menu, state_, state_.profile().slices.op[slice]);
  menu->addAction("Add a note on this slice…", &state_, &ViewState::requestNote);
  menu->popup(event->globalPos());
}

void BlocksPage::mouseDoubleClickEvent(QMouseEvent* /*event*/) { state_.selectAndReveal(state_.selection()); }

void BlocksPage::leaveEvent(QEvent* /*event*/) {
  pointer_.reset();
  update();
}

}  // namespace opscope
