#pragma once

#include "model/import/importer.h"

namespace opscope::nd4j {

Importer importer();

}  // namespace opscope::nd4j
