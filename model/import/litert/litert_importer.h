#pragma once

#include "model/import/importer.h"

namespace opscope::litert {

Importer importer();

}  // namespace opscope::litert
