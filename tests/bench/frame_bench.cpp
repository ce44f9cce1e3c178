// Times the timeline's frames on a file, or on all ranks of a job, beside a naive frame.
#include <fmt/format.h>

#include <QApplication>

#include "model/session/load_whole.h"
#include "tests/bench/frames.h"

using namespace opscope;

int main(int argc, char** argv) try {
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("QT_LOGGING_RULES", "default.warning=false");
  const QApplication application(argc, argv);
  Progress progress;
  const LoadResult loaded = loadWhole(argc > 1 ? argv[1] : "", {.inspectable = true}, progress).loaded;
  if (loaded.profiles.empty() || loaded.profiles[0]->tracks.empty()) {
    fmt::print(stderr, "usage: frame_bench FILE, where FILE is a profile with slices\n");
    return 2;
  }
  fmt::print("{}\n", bench::driveTimeline(Document(loaded.profiles[0]), bench::Script::ZoomAndPan));
  return 0;
} catch (const std::exception&) {
  return 2;
}
