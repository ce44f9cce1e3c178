#pragma once

#include <vector>

#include "model/import/importer.h"

// Telling formats apart by their content.
namespace opscope {

// The importer that is surest of `prefix`; null if none is as sure as `atLeast`.
const Importer* recognise(std::string_view prefix, Confidence atLeast);

// Every format in the input: that of its start, or for a log, those of all reports within its first `mostBytes`.
// It uses up the input.
std::vector<const Importer*> recogniseAll(Input& input, uint64_t mostBytes);

// For input that can be read only once: moves it on to the first report that is printed in it.
const Importer* recogniseInLog(Input& input);

}  // namespace opscope
