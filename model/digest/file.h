#pragma once

#include <absl/status/statusor.h>

#include "model/digest/digest.h"
#include "model/import/importer.h"

namespace opscope::digest {

Confidence sniff(std::string_view prefix);

// Fails for a file that is damaged in any part, or of a later version.
absl::StatusOr<Digest> read(Input& input);

}  // namespace opscope::digest
