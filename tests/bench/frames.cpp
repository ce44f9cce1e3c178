#include "tests/bench/frames.h"

#include <fmt/format.h>

#include <QApplication>
#include <algorithm>
#include <cmath>

#include "views/controls/style.h"
#include "views/pages/timeline/timeline_view.h"

namespace opscope::bench {
namespace {

constexpr QSize kSize(1920, 1080);

// 50 full rows with a fillRect for each pixel, and 500 labels that are each elided.
void paintNaively(QImage& image) {
  const Theme& theme = Theme::light();
  QPainter painter(&image);
  painter.fillRect(image.rect(), theme.canvas);
  painter.setFont(textFont(text_size::kTable));
  const QFontMetrics metrics = painter.fontMetrics();
  for (int row = 0; row < 50; ++row) {
    for (int x = 0; x < kSize.width(); ++x) painter.fillRect(x, row * 20, 1, 19, theme.classes[(row + x) % 8]);
    for (int label = 0; label < 10; ++label) {
      const QString name = QString("aten::native_layer_norm_backward_%1").arg((row * 10) + label);
      painter.drawText(label * 190, (row * 20) + 14, metrics.elidedText(name, Qt::ElideRight, 150));
    }
  }
}

}  // namespace

double percentile(std::vector<double> values, size_t percent) {
  std::ranges::sort(values);
  return values[(values.size() - 1) * percent / 100];
}

double naiveFrameMs() {
  QImage image(kSize, QImage::Format_RGB32);
  std::vector<double> times(9);
  for (double& time : times) time = millisecondsOf([&] { paintNaively(image); });
  return percentile(times, 50);
}

std::string driveTimeline(const Document& document, Script script) {
  constexpr int kFramesAPhase = 200;
  const Profile* profile = &document.profile();
  applyTheme(Theme::light());
  ViewState state(document);
  TimelineView view(state);
  view.resize(kSize);
  view.show();
  state.changeLanes([](Lanes& lanes) { lanes.foldAll(false); });
  while (state.busy()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);

  // The busy place is the middle of the largest track's fullest row.
  const auto largest =
      std::ranges::max_element(profile->tracks, {}, [](const Track& one) { return one.slices.size(); });
  const SliceRange row = std::ranges::max(largest->rows, {}, &SliceRange::size);
  const SliceId middle = row.begin + static_cast<SliceId>(row.size() / 2);
  view.revealLane(Lane::Kind::Track, profile->trackOf(middle));
  QApplication::processEvents();
  const auto whole = static_cast<double>(std::max<Ticks>(profile->duration, 1));
  const double anchor = static_cast<double>(profile->slices.start[middle]) / whole;
  const Ticks closest = profile->slices.end(std::min(middle + 10, row.end - 1)) - profile->slices.start[middle];
  const double factor = std::pow(whole / static_cast<double>(std::max<Ticks>(closest, 1)), 1.0 / kFramesAPhase);

  QImage image(kSize, QImage::Format_RGB32);
  std::vector<double> frames;
  std::vector<double> naive;
  for (int frame = 0; frame < 3 * kFramesAPhase; ++frame) {
    frames.push_back(millisecondsOf([&] {
      const int phase = frame / kFramesAPhase;
      if (script == Script::Scroll) {
        view.scrollBy(frame % 100 < 50 ? 20 : -20);
      } else {
        view.changeViewport([&](Viewport& viewport) {
          phase == 1 ? viewport.pan(0.03) : viewport.zoom(phase == 0 ? factor : 1 / factor, anchor);
        });
      }
      view.repaint();
    }));
    if (frame % 30 == 0) naive.push_back(millisecondsOf([&] { paintNaively(image); }));
  }
  return fmt::format(R"({{"p50_ms": {:.2f}, "p95_ms": {:.2f}, "naive_ms": {:.2f}}})", percentile(frames, 50),
                     percentile(frames, 95), percentile(naive, 50));
}

}  // namespace opscope::bench
