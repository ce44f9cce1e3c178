// Repaints one page of the real window 200 times, zooming in and out, and prints the median and the 95th percentile.

#include <fmt/format.h>

#include <QApplication>
#include <QElapsedTimer>

#include "app/window/opening.h"
#include "app/window/profile_view.h"
#include "views/controls/style.h"

using namespace opscope;

int main(int argc, char** argv) {
  constexpr int kFrames = 200;
  qputenv("QT_QPA_PLATFORM", "offscreen");
  const QApplication application(argc, argv);
  const auto view = argc == 3 ? std::ranges::find(kViews, argv[2], [](View one) { return idOf(one); }) : kViews.end();
  Progress progress;
  const Opened opened = view == kViews.end() ? Opened() : openDocuments({argv[1]}, progress);
  if (opened.documents.empty() || !hasData(*view, opened.documents[0].profile())) {
    fmt::print(stderr, "usage: page_bench FILE VIEW, with a view that the file has\n");
    return 2;
  }
  applyTheme(Theme::light());
  {
    ProfileView window(opened.documents[0]);
    window.resize(1920, 1080);
    window.show();
    window.showPage(*view);
    LatestJob::waitForAll();
    QApplication::processEvents();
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
    fmt::print("{{\"p50_ms\": {:.2f}, \"p95_ms\": {:.2f}}}\n", times[kFrames / 2], times[kFrames * 95 / 100]);
  }
  LatestJob::waitForAll();
  return 0;
}
