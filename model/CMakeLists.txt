# Each layer is a folder and a target, and uses only those before it. .ci/layers.py holds the includes to this order.
set(layers text base io profile producers import derive analysis digest tables sql export session)

# One list for all, since they can share a precompiled header only if they are compiled alike.
set(libraries_in_headers
  opscope_proto absl::flat_hash_map absl::flat_hash_set absl::function_ref absl::statusor fmt::fmt
  nlohmann_json::nlohmann_json)
set(libraries_in_sources
  absl::btree absl::int128 absl::node_hash_map absl::strings simdjson::simdjson Iconv::Iconv LibArchive::LibArchive
  PkgConfig::isal PkgConfig::re2 PkgConfig::zstd SQLite::SQLite3 Threads::Threads utfcpp)

set(below opscope_options ${libraries_in_headers})
foreach(layer IN LISTS layers)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  add_library(opscope_${layer} STATIC ${sources})
  target_link_libraries(opscope_${layer} PUBLIC ${below} PRIVATE ${libraries_in_sources})
  if(layer STREQUAL "text")
    target_precompile_headers(opscope_text PRIVATE
      <absl/container/flat_hash_map.h> <absl/status/statusor.h> <algorithm> <deque> <filesystem> <fmt/format.h> <map>
      <memory> <span> <string> <vector>)
  else()
    target_precompile_headers(opscope_${layer} REUSE_FROM opscope_text)
  endif()
  set(below opscope_${layer})
endforeach()

# The table of peaks becomes a string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS producers/peak_table.tsv)
file(READ producers/peak_table.tsv peak_table)
file(CONFIGURE OUTPUT generated/peak_table.inc CONTENT "R\"tsv(@peak_table@)tsv\"\n" @ONLY)
set_source_files_properties(producers/peak_table.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_library(opscope_model INTERFACE)
target_link_libraries(opscope_model INTERFACE ${below})
