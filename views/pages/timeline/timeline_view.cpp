#include "views/pages/timeline/timeline_view.h"

#include <QEvent>
#include <QtMath>

#include "views/canvas/icons.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/glide_keys.h"
#include "views/controls/style.h"
#include "views/pages/timeline/hit_test.h"
#include "views/pages/timeline/note_labels.h"
#include "views/pages/timeline/signposts.h"
#include "views/pages/timeline/timeline_commands.h"
#include "views/pages/timeline/timeline_mouse.h"
#include "views/pages/timeline/timeline_spec.h"

namespace opscope {
namespace {

constexpr int kScrollBarWidth = 10;

}  // namespace

TimelineView::TimelineView(ViewState& state, QWidget* parent)
    : Page(parent), state_(state), scrollBar_(new QScrollBar(Qt::Vertical, this)) {
  setAccessibleName("Timeline");
  setAttribute(Qt::WA_OpaquePaintEvent);
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setMinimumSize(320, 160);
  scrollBar_->setSingleStep(Lane::kRowHeight * 2);
  connect(scrollBar_, &QScrollBar::valueChanged, this, &TimelineView::invalidate);
  connect(&state, &ViewState::highlightChanged, this, &TimelineView::invalidate);
  connect(&state, &ViewState::selectionChanged, this, qOverload<>(&QWidget::update));
  connect(&state, &ViewState::scopeChanged, this, qOverload<>(&QWidget::update));
  connect(&state, &ViewState::viewportChanged, this, &TimelineView::invalidate);
  connect(&state, &ViewState::marksChanged, this, qOverload<>(&QWidget::update));
  for (const auto changed : {&ViewState::lanesChanged, &ViewState::notesChanged}) {
    connect(&state, changed, this, [this] {
      updateScrollBar();
      invalidate();
    });
  }
  connect(&state, &ViewState::revealTrack, this, [this](TrackId track) { revealLane(Lane::Kind::Track, track); });
  connect(new GlideKeys(this), &GlideKeys::moved, this, [this](double zoomFactor, double panShare) {
    zoom(zoomFactor);
    changeViewport([&](Viewport& viewport) { viewport.pan(panShare); });
  });
  installEventFilter(new TimelineMouse(*this));
  addTimelineCommands(*this);
}

TimelineGeometry TimelineView::timelineGeometry() const {
  return {rect().adjusted(0, 0, -kScrollBarWidth, -notesHeightOf(state_.document())), true,
          !state_.profile().steps.empty()};
}

TimelineFrame TimelineView::frame() const {
  const TimelineGeometry geometry = timelineGeometry();
  return {.document = state_.document(),
          .theme = currentTheme(),
          .geometry = geometry,
          .range = viewport().range(),
          .lanes = lanes().visible(scrollBar_->value(), geometry.plot.height()),
          .pinnedHeight = lanes().pinnedHeight(geometry.plot.height()),
          .highlight = state_.highlight().get(),
          .pixelRatio = devicePixelRatioF()};
}

QRectF TimelineView::rectOf(SliceId slice) const {
  return opscope::rectOf(frame(), lanes(), scrollBar_->value(), slice);
}

std::optional<size_t> TimelineView::noteAt(QPointF point) const {
  const std::vector<NoteLabel> labels = layOutNotes(frame());
  const auto label = std::ranges::find_if(labels, [&](const NoteLabel& one) { return one.rect.contains(point); });
  return label == labels.end() ? std::nullopt : label->note;
}

ViewOptions TimelineView::options() const {
  const TimeRange whole = state_.profile().range();
  TimelineOptions own{.marks = state_.marks(),
                      .lanes = lanes().changes(),
                      .scroll = scrollBar_->value(),
                      .lightsPath = state_.lightsPath()};
  for (Mark& mark : own.marks) mark.range = mark.range.clippedTo(whole);
  return {{.range = viewport().range().clippedTo(whole), .filter = state_.scope().filter}, own};
}

void TimelineView::apply(const ViewOptions& options) {
  const auto own = options.as<TimelineOptions>();
  state_.setSearch(qt(options.scope.filter.text()));
  state_.setLightsPath(own.lightsPath);
  changeViewport([&](Viewport& viewport) { viewport.jumpTo(options.scope.rangeIn(state_.profile())); });
  state_.changeMarks([&](std::vector<Mark>& marks) { marks = own.marks; });
  state_.changeLanes([&](Lanes& lanes) { lanes = Lanes(state_.document(), own.lanes); });
  // How far it can scroll is not known until it is shown at its size.
  if (!isVisible()) scrollBar_->setMaximum(lanes().scrollingHeight());
  scrollBar_->setValue(own.scroll);
}

void TimelineView::changeViewport(const std::function<void(Viewport&)>& change) { state_.changeViewport(change); }

void TimelineView::zoom(double factor) {
  const QRect plot = timelineGeometry().plot;
  const double anchor = pointer_ ? std::clamp((pointer_->x() - plot.left()) / plot.width(), 0.0, 1.0) : 0.5;
  changeViewport([&](Viewport& viewport) { viewport.zoom(factor, anchor); });
}

void TimelineView::scrollBy(int pixels) { scrollBar_->setValue(scrollBar_->value() + pixels); }

void TimelineView::revealLane(Lane::Kind kind, uint32_t index) {
  state_.changeLanes([&](Lanes& lanes) { lanes.reveal(kind, index); });
  if (const auto lane = lanes().findScrolling(kind, index)) scrollBar_->setValue(lane->top);
}

void TimelineView::revealSlice(SliceId slice) {
  constexpr double kNarrowest = 4;
  const TrackId track = state_.profile().trackOf(slice);
  state_.changeLanes([&](Lanes& lanes) { lanes.reveal(Lane::Kind::Track, track); });
  const TimelineFrame before = frame();
  const TimeRange range = state_.profile().slices.range(slice);
  const TimeRange inView = range.clippedTo(before.range);
  if (range.length() > 0 && before.scale().xOf(before.range.begin + range.length()) < kNarrowest) {
    changeViewport([&](Viewport& viewport) { viewport.jumpTo(Viewport::framing(range, 5)); });
  } else if (!inView.valid() || (inView != range && range.length() < before.range.length())) {
    changeViewport([&](Viewport& viewport) { viewport.jumpTo(viewport.centredOn(range)); });
  }
  const QRectF rect = rectOf(slice);
  const QRect scrolling = before.geometry.plot.adjusted(0, before.pinnedHeight, 0, 0);
  if (lanes().findScrolling(Lane::Kind::Track, track) &&
      (rect.top() < scrolling.top() || rect.bottom() > scrolling.bottom())) {
    scrollBy(qRound(rect.top()) - scrolling.center().y());
  }
}

void TimelineView::setPointer(std::optional<QPointF> pointer) {
  pointer_ = pointer;
  update();
}

void TimelineView::invalidate() {
  imageIsCurrent_ = false;
  update();
}

void TimelineView::updateScrollBar() {
  const QRect plot = timelineGeometry().plot;
  const int pinned = lanes().pinnedHeight(plot.height());
  scrollBar_->setGeometry(plot.right() + 1, plot.top() + pinned, kScrollBarWidth, plot.height() - pinned);
  scrollBar_->setPageStep(plot.height() - pinned);
  scrollBar_->setRange(0, std::max(0, lanes().scrollingHeight() - scrollBar_->pageStep()));
  scrollBar_->setVisible(scrollBar_->maximum() > 0);
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/) {
  updateScrollBar();
  invalidate();
}

void TimelineView::showEvent(QShowEvent* /*event*/) { updateScrollBar(); }

void TimelineView::changeEvent(QEvent* event) {
  if (event->type() == QEvent::StyleChange || event->type() == QEvent::PaletteChange) invalidate();
}

void TimelineView::paintEvent(QPaintEvent* /*event*/) {
  const TimelineFrame frame = this->frame();
  const QSize pixels(qCeil(width() * frame.pixelRatio), qCeil(height() * frame.pixelRatio));
  if (image_.size() != pixels || image_.devicePixelRatio() != frame.pixelRatio) {
    image_ = QImage(pixels, QImage::Format_RGB32);
    image_.setDevicePixelRatio(frame.pixelRatio);
    image_.fill(frame.theme.canvas);
    imageIsCurrent_ = false;
  }
  if (!std::exchange(imageIsCurrent_, true)) {
    QPainter(&image_).fillRect(QRect(frame.geometry.plot.right(), 0, kScrollBarWidth + 2, height() + 1),
                               frame.theme.canvas);
    painter_.paint(image_, frame);
  }
  QPainter painter(this);
  painter.drawImage(0, 0, image_);
  painter.setClipRect(rect());
  if (!state_.trail().empty()) paintOutside(painter, frame, state_.trail().back().range);
  paintNotes(painter, frame);
  paintMarks(painter, frame, state_.marks());
  if (const auto& area = state_.area()) paintArea(painter, frame, *area);
  paintSelection(painter, frame);
  if (pointer_) paintHover(painter, frame, *pointer_);
}

void TimelineView::paintSelection(QPainter& painter, const TimelineFrame& frame) const {
  constexpr size_t kMostArrows = 200;
  const SliceId selection = state_.selection();
  if (selection == kNoSlice) return;
  const auto rect = [&](SliceId slice) { return opscope::rectOf(frame, lanes(), scrollBar_->value(), slice); };
  const bool pinned = !lanes().findScrolling(Lane::Kind::Track, state_.profile().trackOf(selection));
  painter.save();
  painter.setClipRect(frame.geometry.plot.adjusted(0, pinned ? 0 : frame.pinnedHeight, 0, 0));
  drawOutline(painter, rect(selection), frame.theme.text);
  painter.setClipRect(frame.geometry.plot);
  if (const SliceDetails* details = state_.details()) {
    std::vector<FlowEnd> ends;
    for (const Edge& flow : std::span(details->flows).first(std::min(details->flows.size(), kMostArrows))) {
      paintArrow(painter, rect(flow.from), rect(flow.to), frame.theme);
      const SliceId other = flow.from == selection ? flow.to : flow.from;
      ends.push_back({other, rect(other), other == flow.from});
    }
    paintSignposts(painter, frame, signpostsFor(frame, selection, ends));
  }
  painter.restore();
}

void TimelineView::paintHover(QPainter& painter, const TimelineFrame& frame, QPointF pointer) const {
  QRectF target(pointer - QPointF(0, 12), QSizeF(1, 24));
  if (const std::optional<size_t> index = noteAt(pointer)) {
    const Note& note = state_.notes()[*index];
    return HoverCard{lineOf(note.text), std::nullopt, {qt(note.placeIn(state_.document()))}}.paint(
        painter, pointer, target, rect(), frame.theme);
  }
  const Hit hit = hitTest(frame, pointer);
  if (hit.slice() != kNoSlice) {
    target = rectOf(hit.slice());
    painter.fillRect(target & QRectF(frame.geometry.plot), translucent(frame.theme.text, 0.16));
  }
  if (hit.lane && hit.onHeader && hit.lane->kind != Lane::Kind::Group && !hit.lane->pinned) {
    const QRectF pin = pinRectOf(frame, *hit.lane);
    painter.fillRect(pin.adjusted(-14, 0, 4, 0), frame.theme.canvas);
    paintIcon(painter, pin, "pin", hit.onPin ? frame.theme.accent : frame.theme.muted);
  }
  if (hit.lane && hit.sample != nullptr) {
    const int top = frame.geometry.plot.top();
    drawVerticalRule(painter, pointer.x(), top + frame.visibleTopOf(*hit.lane), top + hit.lane->bottom(),
                     frame.theme.text);
  }
  if (const auto card = hoverCardFor(hit, state_.document()))
    card->paint(painter, pointer, target, rect(), frame.theme);
}

}  // namespace opscope
