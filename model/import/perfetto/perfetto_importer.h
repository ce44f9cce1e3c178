#pragma once

#include "model/import/importer.h"

namespace opscope::perfetto {

Importer importer();

}  // namespace opscope::perfetto
