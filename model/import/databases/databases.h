#pragma once

#include "model/import/importer.h"

namespace opscope {

// Both formats are SQLite files, and only their tables tell them apart for certain.
Importer nsysImporter();
Importer rocpdImporter();

}  // namespace opscope
