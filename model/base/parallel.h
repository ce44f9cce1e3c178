#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <initializer_list>

namespace opscope {

// The number of cores, unless the environment variable OPSCOPE_THREADS says otherwise.
size_t workerCount();

// Calls `work` once for each index below `count`, starting them in order, on up to workerCount() threads.
// The first exception is rethrown on the caller's thread.
void parallelFor(size_t count, absl::FunctionRef<void(size_t)> work);

// The same for a few different jobs.
inline void inParallel(std::initializer_list<absl::FunctionRef<void()>> jobs) {
  parallelFor(jobs.size(), [&](size_t job) { jobs.begin()[job](); });
}

}  // namespace opscope
