#pragma once

#include <string>

#include "model/profile/profile.h"

namespace opscope {

// What its maker publishes for a model of device. The rows are in peak_table.tsv, which docs/peaks.md describes.
struct PublishedPeaks {
  std::string model;
  ByFormat flopsPerSecond;  // Dense.
  double bytesPerSecond = 0;
  bool sure = false;  // Its figures agree among the sources that were compared.
  std::string source;
};

// Null for a device that is not listed, or is only a slice of one that is.
const PublishedPeaks* publishedPeaksOf(const Device& device);

}  // namespace opscope
