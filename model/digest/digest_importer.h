#pragma once

#include "model/import/importer.h"

namespace opscope::digest {

Importer importer();

}  // namespace opscope::digest
