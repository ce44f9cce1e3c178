find_package(Qt6 REQUIRED COMPONENTS Test)

add_library(opscope_test_support STATIC support/bundle.cpp support/profiles.cpp support/ranks.cpp)
target_link_libraries(opscope_test_support PUBLIC opscope_model Qt6::Test)
target_compile_definitions(opscope_test_support PRIVATE OPSCOPE_ROOT="${PROJECT_SOURCE_DIR}")

# moc does not know raw string literals: one with an odd number of quotes hides the test class from it.
# Each file is one test program. Those of the model do not link to the layers above it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} app/*.cpp model/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  cmake_path(GET source PARENT_PATH layer)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES AUTOMOC ON)
  target_link_libraries(${name} PRIVATE opscope_test_support opscope_${layer})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen)
endforeach()
set_property(TEST pages_test APPEND PROPERTY ENVIRONMENT FONTCONFIG_FILE=${CMAKE_CURRENT_SOURCE_DIR}/app/fonts.conf)
target_link_libraries(load_test PRIVATE PkgConfig::zstd)

add_subdirectory(bench)
