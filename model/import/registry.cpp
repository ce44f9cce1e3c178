#include <array>

#include "model/import/chrome/chrome_importer.h"
#include "model/import/importer.h"
#include "model/import/ruy/ruy_importer.h"
#include "model/import/xspace/xspace_importer.h"

namespace opscope {

std::span<const Importer> importers() {
  static const std::array kImporters = {chrome::importer(), xspace::importer(), ruy::importer()};
  return kImporters;
}

}  // namespace opscope
