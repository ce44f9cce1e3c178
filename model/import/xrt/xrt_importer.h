#pragma once

#include "model/import/importer.h"

namespace opscope::xrt {

Importer importer();

}  // namespace opscope::xrt
