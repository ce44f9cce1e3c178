#include <string>

#include "model/text/strings.h"
#include "tests/support/exercise.h"

namespace {

std::string parser;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** arguments) {
  parser = opscope::afterLast(**arguments, "fuzz_");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  opscope::test::exercise(parser, {reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
