// Opens one page of the real window, and then repaints it 200 times, zooming in and out. Prints how long the file took
// to load, how long until the page was first painted with its numbers, and the frames' median and 95th percentile.

#include <fmt/format.h>

#include <QApplication>
#include <QElapsedTimer>

#include "app/window/profile_view.h"
#include "model/session/load.h"
#include "tests/bench/frames.h"
#include "views/controls/style.h"
#include "views/pages/registry.h"

using namespace opscope;

int main(int argc, char** argv) {
  constexpr int kFrames = 200;
  qputenv("QT_QPA_PLATFORM", "offscreen");
  const QApplication application(argc, argv);
  const ViewSpec* view = argc == 3 ? findView(argv[2]) : nullptr;
  applyTheme(Theme::light());
  QElapsedTimer sinceStart;
  sinceStart.start();
  const LoadResult loaded =
      view == nullptr || view->window.make == nullptr ? LoadResult() : load(argv[1], {.inspectable = true});
  const qint64 loadMs = sinceStart.elapsed();
  const auto document = loaded.profiles.empty() ? std::nullopt : std::optional(Document(loaded.profiles[0]));
  if (!document || !view->hasData(*document)) {
    fmt::print(stderr, "usage: page_bench FILE VIEW, with a view that the file has\n");
    return 2;
  }
  {
    ProfileView window(*document);
    window.resize(1920, 1080);
    window.show();
    window.showPage(*view);
    while (window.pageIsBusy()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QApplication::processEvents();
    window.repaint();
    const qint64 firstMs = sinceStart.elapsed();
    LatestJob::waitForAll();
    std::vector<double> times;
    for (int frame = 0; frame < kFrames; ++frame) {
      window.state().changeViewport(
          [&](Viewport& viewport) { viewport.zoom(frame < kFrames / 2 ? 1.1 : 1 / 1.1, 0.5); });
      QElapsedTimer timer;
      timer.start();
      window.repaint();
      times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times);
    fmt::print("{{\"load_ms\": {}, \"first_ms\": {}, \"p50_ms\": {:.2f}, \"p95_ms\": {:.2f}, \"naive_ms\": {:.2f}}}\n",
               loadMs, firstMs, times[kFrames / 2], times[kFrames * 95 / 100], bench::naiveFrameMs());
  }
  LatestJob::waitForAll();
  return 0;
}
