#include "views/pages/path/path_bars.h"

#include <algorithm>

#include "model/text/numbers.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/state/view_state.h"

namespace opscope {
namespace {

constexpr size_t kMostRows = 12;
constexpr int kLabelWidth = 132;
constexpr int kValueWidth = 72;
constexpr int kBarHeight = 14;
constexpr int kPredictedHeight = 6;
constexpr int kRowGap = 6;

// The device's kinds have their classes' colours; the host's are shades of one, and what is unexplained is hollow.
QColor colourOf(PathKind kind, const Theme& theme) {
  const QColor host = theme.fillOf(OpClass::Elementwise);
  switch (kind) {
    case PathKind::Compute:
      return theme.fillOf(OpClass::Matmul);
    case PathKind::Comm:
      return theme.fillOf(OpClass::Comm);
    case PathKind::Copy:
      return theme.fillOf(OpClass::Copy);
    case PathKind::Gap:
      return mixed(theme.fillOf(OpClass::Matmul), theme.canvas, 0.35);
    case PathKind::Host:
      return host;
    case PathKind::Runtime:
      return mixed(host, theme.text, 0.55);
    case PathKind::Untraced:
      return mixed(host, theme.canvas, 0.4);
    case PathKind::Input:
      return theme.fillOf(OpClass::Attention);
    case PathKind::Launch:
      return theme.fillOf(OpClass::Other);
    case PathKind::Sync:
      return theme.fillOf(OpClass::Reduction);
    case PathKind::Unexplained:
      break;
  }
  return {};
}

std::vector<BarPart> partsOf(const KindTimes& kinds, const Theme& theme) {
  std::vector<BarPart> parts;
  for (const PathKind kind : kPathKinds) {
    if (kinds[kind] > 0) parts.push_back({qt(titleOf(kind)), kinds[kind], colourOf(kind, theme)});
  }
  return parts;
}

class PathBars {
 public:
  // Of many steps, each row has the longest of some in a row.
  PathBars(std::shared_ptr<const DocumentPath> path, const Prediction* predicted) : path_(std::move(path)) {
    const std::vector<StepPath>& steps = path_->path.steps;
    stepsInRow_ = ((steps.size() - 1) / kMostRows) + 1;
    for (size_t first = 0; first < steps.size(); first += stepsInRow_) {
      const auto some = std::span(steps).subspan(first, std::min(stepsInRow_, steps.size() - first));
      const StepPath& longest =
          *std::ranges::max_element(some, {}, [](const StepPath& one) { return one.range.length(); });
      Row& row = rows_.emplace_back(Row{static_cast<size_t>(&longest - steps.data())});
      if (predicted != nullptr) row.predictedNs = predicted->stepNs[row.step];
      longestNs_ = std::max({longestNs_, longest.kinds.wholeNs(), row.predictedNs.value_or(0)});
    }
    rowHeight_ = kBarHeight + kRowGap + (predicted != nullptr ? kPredictedHeight + 2 : 0);
  }

  QString note() const {
    QStringList notes;
    if (stepsInRow_ > 1) notes << qt("the longest of every " + countOf(static_cast<int64_t>(stepsInRow_), "step"));
    if (rows_[0].predictedNs) notes << "thin: predicted";
    if (rows_.size() > 1) notes << "below: the mean step";
    return notes.join(" · ");
  }

  int height(int width) const {
    const Theme& theme = Theme::light();
    return barsHeight() +
           qRound(drawPartsLegend(nullptr, QRectF(0, 0, width, 0), partsOf(path_->path.mean.kinds, theme), theme));
  }

  void paint(Canvas& canvas, const QRectF& body) const {
    QRectF line(body.topLeft(), QSizeF(body.width(), rowHeight_));
    for (const Row& row : rows_) {
      if (canvas.shows(line)) paintRow(canvas, line, row);
      line.translate(0, rowHeight_);
    }
    if (const QRectF below = body.adjusted(0, barsHeight(), 0, 0); canvas.shows(below))
      drawPartsLegend(&canvas.painter, below, partsOf(path_->path.mean.kinds, canvas.theme), canvas.theme);
  }

 private:
  struct Row {
    size_t step = 0;
    std::optional<double> predictedNs;
  };

  int barsHeight() const { return (static_cast<int>(rows_.size()) * rowHeight_) + 4; }

  HoverCard hoverOf(const Row& row, std::span<const BarPart> parts) const {
    const StepPath& step = path_->path.steps[row.step];
    QStringList lines;
    if (row.predictedNs)
      lines << "Predicted: about " +
                   qt(Prediction{.measuredNs = step.kinds.wholeNs(), .predictedNs = *row.predictedNs}.predictedText());
    for (const BarPart& part : parts) lines << part.name + ": " + qt(formatDuration(part.ns));
    if (!step.counted) lines << "Not in the mean";
    return {lineOf(step.name), std::nullopt, lines};
  }

  void paintRow(Canvas& canvas, const QRectF& line, const Row& row) const {
    const Theme& theme = canvas.theme;
    const StepPath& step = path_->path.steps[row.step];
    const std::vector<BarPart> parts = partsOf(step.kinds, theme);
    canvas.link(line.adjusted(-6, 0, 6, 0), [index = row.step](ViewState& state) {
      state.show({.step = state.profile().steps.empty() ? nullptr : &state.profile().steps[index]});
      state.setLightsPath(true);
    });
    canvas.explain(line, [&] { return hoverOf(row, parts); });
    const QRectF text(line.left(), line.top() + (kRowGap / 2.0) - 2, line.width(), kBarHeight + 4);
    const QColor ink = step.counted ? theme.text : theme.muted;
    drawLine(canvas.painter, {text.topLeft(), QSizeF(kLabelWidth - 8, text.height())}, lineOf(step.name),
             {textFont(text_size::kTable), ink, Qt::AlignLeft, Qt::ElideMiddle});
    drawLine(canvas.painter, text, qt(formatDuration(step.kinds.wholeNs())),
             {monoFont(text_size::kTable), ink, Qt::AlignRight});
    const auto widthOf = [&](double ns) {
      return std::round(std::max(line.width() - kLabelWidth - kValueWidth, 0.0) * ns / longestNs_);
    };
    const QRectF bar(line.left() + kLabelWidth, line.top() + (kRowGap / 2.0), widthOf(step.kinds.wholeNs()),
                     kBarHeight);
    if (!parts.empty()) drawStackedBar(canvas.painter, bar, parts, theme);
    if (row.predictedNs)
      canvas.painter.fillRect(QRectF(bar.left(), bar.bottom() + 2, widthOf(*row.predictedNs), kPredictedHeight),
                              theme.muted);
  }

  std::shared_ptr<const DocumentPath> path_;
  std::vector<Row> rows_;
  size_t stepsInRow_ = 1;
  double longestNs_ = 1;
  int rowHeight_ = 0;
};

}  // namespace

Card pathBarsCard(const std::shared_ptr<const DocumentPath>& path, const Prediction* predicted) {
  const auto bars = std::make_shared<const PathBars>(path, predicted);
  return {"The critical path", bars->note(), Card::Width::Full, [bars](int width) { return bars->height(width); },
          [bars](Canvas& canvas, const QRectF& body) { bars->paint(canvas, body); }};
}

}  // namespace opscope
