#pragma once

#include "model/import/importer.h"

// XLA's XSpace (*.xplane.pb), as JAX, TensorFlow and PyTorch/XLA write it.
namespace opscope::xspace {

Importer importer();

}  // namespace opscope::xspace
