find_package(Qt6 REQUIRED COMPONENTS Test)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(opscope_test_support STATIC ${support})
target_link_libraries(opscope_test_support PUBLIC opscope_model Qt6::Test simdjson::simdjson
                      PRIVATE LibArchive::LibArchive PkgConfig::zstd SQLite::SQLite3)
target_compile_definitions(opscope_test_support PRIVATE OPSCOPE_ROOT="${PROJECT_SOURCE_DIR}")

# moc does not know raw string literals: one with an odd number of quotes hides the test class from it.
# Each file is one test program. Those of the model do not link to the layers above it.
add_custom_target(app_tests)
add_custom_target(model_tests)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} app/*.cpp model/*.cpp)
if(NOT OPSCOPE_PROGRAM)
  list(FILTER sources INCLUDE REGEX ^model/)
endif()
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  string(REGEX MATCH "^[a-z]+" layer ${source})
  add_executable(${name} ${source})
  add_dependencies(${layer}_tests ${name})
  set_target_properties(${name} PROPERTIES AUTOMOC ON)
  target_link_libraries(${name} PRIVATE opscope_test_support opscope_${layer})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen LABELS ${layer})
endforeach()
if(NOT OPSCOPE_PROGRAM)
  return()
endif()
set_property(TEST pages_test APPEND PROPERTY ENVIRONMENT FONTCONFIG_FILE=${CMAKE_CURRENT_SOURCE_DIR}/app/fonts.conf)

# These run the real program and read its answers.
set(python python3 -B)
set(opscope $<TARGET_FILE:opscope>)
add_test(NAME cases_test COMMAND ${python} runner/run_cases.py ${opscope} cases)
add_test(NAME runner_test COMMAND ${python} runner/runner_test.py ${opscope})
add_test(NAME simulator_test COMMAND ${python} simulator/simulator_test.py ${opscope})
add_test(NAME what_if_test COMMAND ${python} simulator/what_if_test.py ${opscope})
add_test(NAME formats_test COMMAND ${python} simulator/formats_test.py ${opscope})
add_test(NAME memory_test COMMAND ${python} simulator/memory_test.py ${opscope})
set_tests_properties(cases_test runner_test simulator_test what_if_test formats_test memory_test
                     PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} LABELS cases)

# These limit, trace and package the real program, none of which works with a sanitizer in it.
if(NOT OPSCOPE_SANITIZED)
  foreach(name install_test process_test)
    add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/program/${name}.sh ${PROJECT_BINARY_DIR})
    set_tests_properties(${name} PROPERTIES LABELS program)
  endforeach()
endif()

if(OPSCOPE_PYTHON)
  foreach(name cluster_test docs_test package_test)
    add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/python/${name}.py)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python LABELS python)
  endforeach()
  add_test(NAME lint_test COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/python/lint.sh ${Python_EXECUTABLE})
  set_tests_properties(lint_test PROPERTIES LABELS python)
endif()

add_subdirectory(bench)
add_subdirectory(fuzz)
