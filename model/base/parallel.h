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

// For input that comes in pieces. They are taken and committed one at a time and in order, and prepared side by side.
// Each step is given the number of the piece's slot. With more slots than threads, none waits for its turn.
struct Pipeline {
  absl::FunctionRef<bool(size_t)> take;  // False if there is none left.
  absl::FunctionRef<void(size_t)> prepare;
  absl::FunctionRef<void(size_t)> commit;
};
void runPipeline(size_t slots, Pipeline steps);

}  // namespace opscope
