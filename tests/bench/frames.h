#pragma once

#include <QElapsedTimer>
#include <string>

#include "model/session/document.h"

// What the benchmarks share. They need a QApplication.
namespace opscope::bench {

template <typename Work>
double millisecondsOf(Work work) {
  QElapsedTimer timer;
  timer.start();
  work();
  return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

double percentile(std::vector<double> values, size_t percent);

double naiveFrameMs();

enum class Script : uint8_t { ZoomAndPan, Scroll };

// Drives the real timeline through 600 full repaints at 1920x1080, and times naive frames between them. Returns JSON.
std::string driveTimeline(const Document& document, Script script);

}  // namespace opscope::bench
