# Compiled in every build, so that it stays in step. Each program goes by its own name to choose its parser.
add_library(fuzz_target OBJECT extremes.cpp fuzz_target.cpp)
target_link_libraries(fuzz_target PUBLIC opscope_test_support)

if(OPSCOPE_FUZZERS)
  add_custom_target(fuzzers)
  foreach(parser chrome-json xspace iree ruy-trace ruy-profile nd4j xrt nsys rocpd perfetto litert torch-memory digest packing query)
    add_executable(fuzz_${parser} $<TARGET_OBJECTS:fuzz_target>)
    target_link_libraries(fuzz_${parser} PRIVATE opscope_test_support -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${parser})
  endforeach()
endif()
