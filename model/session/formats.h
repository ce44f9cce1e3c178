#pragma once

#include "model/import/importer.h"

namespace opscope {

// Every format that can be opened: the digest, and those of the importers.
std::span<const Importer> formats();
// Null if none has that id.
const Importer* formatOf(std::string_view id);

// It has no `read`, since a digest needs no builder: digest::read reads it.
inline bool isDigestFormat(const Importer& format) { return format.read == nullptr; }

}  // namespace opscope
