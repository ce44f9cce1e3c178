#pragma once

#include "model/import/importer.h"

namespace opscope::snapshot {

// What torch.cuda.memory._dump_snapshot writes.
Importer importer();

}  // namespace opscope::snapshot
