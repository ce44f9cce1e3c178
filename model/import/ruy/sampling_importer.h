#pragma once

#include "model/import/importer.h"

namespace opscope::ruy {

// The tree that ruy's sampling profiler prints.
Importer samplingImporter();

}  // namespace opscope::ruy
