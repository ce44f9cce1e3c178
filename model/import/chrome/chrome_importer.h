#pragma once

#include "model/import/importer.h"

// Chrome's Trace Event JSON, as PyTorch, ONNX Runtime, JAX, Clang and Node write it.
namespace opscope::chrome {

Importer importer();

// What the importer calls. The result does not depend on `chunkBytes`, which tests make small.
absl::Status readInChunks(Input& input, ImportTarget& target, size_t chunkBytes);

}  // namespace opscope::chrome
