#pragma once

#include <vector>

#include "model/import/importer.h"

// Telling formats apart by their content.
namespace opscope {

// The importer that is surest of `prefix`; null if none is as sure as `atLeast`.
const Importer* recognise(std::string_view prefix, Confidence atLeast);

// False if what starts like this is neither a profile nor a log.
bool mayHoldProfile(std::string_view prefix);

// Whether reports of any format may follow.
bool mayBeLog(std::string_view prefix);

// Every format in the input: that of its start, or for a log, those of all reports within its first `mostBytes`.
// It uses up the input.
std::vector<const Importer*> recogniseAll(Input& input, uint64_t mostBytes);

// The likeliest format, or else what the input is and what to do about it. Moves on to a report far down a log.
absl::StatusOr<const Importer*> recogniseFirst(Input& input);

// For advice.
std::string knownFormats();

}  // namespace opscope
