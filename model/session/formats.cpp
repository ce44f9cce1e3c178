#include "model/session/formats.h"

#include <algorithm>
#include <vector>

#include "model/digest/file.h"

namespace opscope {

std::span<const Importer> formats() {
  static const std::vector<Importer> kFormats = [] {
    std::vector<Importer> all = {{.id = "digest", .title = "opscope digest", .sniff = digest::sniff, .read = nullptr}};
    std::ranges::copy(importers(), std::back_inserter(all));
    return all;
  }();
  return kFormats;
}

const Importer* formatOf(std::string_view id) {
  const auto found = std::ranges::find(formats(), id, &Importer::id);
  return found == formats().end() ? nullptr : &*found;
}

}  // namespace opscope
