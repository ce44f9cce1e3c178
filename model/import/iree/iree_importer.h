#pragma once

#include "model/import/importer.h"

namespace opscope::iree {

Importer importer();

}  // namespace opscope::iree
