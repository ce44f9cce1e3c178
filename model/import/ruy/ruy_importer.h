#pragma once

#include "model/import/importer.h"

// The block trace of ruy, TensorFlow Lite's matrix multiplication library.
namespace opscope::ruy {

Importer importer();

}  // namespace opscope::ruy
