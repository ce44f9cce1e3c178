cmake_minimum_required(VERSION 3.25)
project(opscope VERSION 0.1.0 DESCRIPTION "A desktop viewer for machine-learning profiles" LANGUAGES CXX)

option(OPSCOPE_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(OPSCOPE_BUILD_TESTS "Build the tests and benchmarks" ON)
option(OPSCOPE_PROGRAM "Build the program; without it, only the model and its tests" ON)
option(OPSCOPE_PYTHON "Build the Python package" OFF)
option(OPSCOPE_FUZZERS "Link the fuzzers with libFuzzer; see the preset fuzz" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE)
  # Without these settings ccache passes over every file that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

# With conda's compiler, CMake would otherwise pair conda's libraries with the system's headers.
set(conda "$ENV{CONDA_PREFIX}")
cmake_path(IS_PREFIX conda "${CMAKE_CXX_COMPILER}" compiler_is_condas)
if(conda AND compiler_is_condas)
  list(APPEND CMAKE_PREFIX_PATH "${conda}")
  set(Iconv_IS_BUILT_IN OFF)
endif()

find_package(absl REQUIRED)
find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Protobuf REQUIRED)
find_package(simdjson REQUIRED)
find_package(SQLite3 3.31 REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
# utfcpp's own target has another name in each major release.
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
add_library(utfcpp INTERFACE IMPORTED)
target_include_directories(utfcpp INTERFACE ${UTFCPP_INCLUDE_DIR})

# What all of the project's own code is compiled with.
add_library(opscope_options INTERFACE)
target_include_directories(opscope_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(opscope_options INTERFACE OPSCOPE_VERSION="${PROJECT_VERSION}")
target_compile_options(opscope_options INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${OPSCOPE_WARNINGS_AS_ERRORS}>:-Werror>)

# GCC 12 sees overflows that are not there in std::string's own code.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  target_compile_options(opscope_options INTERFACE -Wno-restrict -Wno-stringop-overflow)
endif()

set(OPSCOPE_QT_HEADERS <absl/container/flat_hash_map.h> <absl/status/statusor.h> <fmt/format.h> <QtWidgets>)

# Each layer links only to those before it.
add_subdirectory(proto)
add_subdirectory(model)
if(OPSCOPE_PROGRAM)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg)
  add_subdirectory(views)
  add_subdirectory(app)
  add_subdirectory(packaging)
endif()
if(OPSCOPE_PYTHON)
  add_subdirectory(python)
endif()

if(OPSCOPE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
