#pragma once

#include <cstddef>

#include "model/import/chrome/processes.h"

// Tools merge the traces of a job's ranks into one file, and keep each rank's processes apart by a label.
namespace opscope::chrome {

// Gives each process the rank that its pid, its name or its events state, if the file has several, and takes the label
// off the pid and the names.
void readRankLabels(Processes& processes);

// Each rank counts its ids from the same start, so this makes them differ. On the way it finds the ranks of processes
// without a label. Returns the number of device slices whose launch cannot be told from another process's.
size_t keepRanksApart(Processes& processes);

}  // namespace opscope::chrome
