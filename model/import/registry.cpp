#include <array>

#include "model/import/chrome/chrome_importer.h"
#include "model/import/databases/databases.h"
#include "model/import/importer.h"
#include "model/import/iree/iree_importer.h"
#include "model/import/litert/litert_importer.h"
#include "model/import/nd4j/nd4j_importer.h"
#include "model/import/perfetto/perfetto_importer.h"
#include "model/import/ruy/ruy_importer.h"
#include "model/import/ruy/sampling_importer.h"
#include "model/import/snapshot/snapshot_importer.h"
#include "model/import/xrt/xrt_importer.h"
#include "model/import/xspace/xspace_importer.h"

namespace opscope {

std::span<const Importer> importers() {
  static const std::array kImporters = {chrome::importer(),   xspace::importer(),      iree::importer(),
                                        ruy::importer(),      ruy::samplingImporter(), nd4j::importer(),
                                        xrt::importer(),      nsysImporter(),          rocpdImporter(),
                                        perfetto::importer(), litert::importer(),      snapshot::importer()};
  return kImporters;
}

}  // namespace opscope
