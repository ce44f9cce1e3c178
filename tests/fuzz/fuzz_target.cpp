#include <string>

#include "model/text/strings.h"
#include "tests/fuzz/extremes.h"
#include "tests/support/exercise.h"

namespace {

std::string parser;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** arguments) {
  parser = opscope::afterLast(**arguments, "fuzz_");
  return 0;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t mostBytes);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t mostBytes, unsigned seed) {
  std::minstd_rand random(seed);
  if (random() % 2 == 0) return LLVMFuzzerMutate(data, size, mostBytes);
  std::string input(data, data + size);
  for (size_t count = 1 + (random() % 8); count > 0; --count) opscope::test::plantExtreme(parser, input, random);
  return input.copy(reinterpret_cast<char*>(data), mostBytes);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  opscope::test::exercise(parser, {reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
