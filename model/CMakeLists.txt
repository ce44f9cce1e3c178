file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(opscope_model STATIC ${sources})
target_link_libraries(opscope_model
  PUBLIC opscope_options opscope_proto absl::flat_hash_map absl::flat_hash_set absl::function_ref absl::statusor fmt::fmt
         nlohmann_json::nlohmann_json
  PRIVATE absl::int128 absl::node_hash_map absl::strings simdjson::simdjson Iconv::Iconv LibArchive::LibArchive
          PkgConfig::isal PkgConfig::re2 PkgConfig::zstd Threads::Threads utfcpp)
target_precompile_headers(opscope_model PRIVATE
  <absl/container/flat_hash_map.h> <absl/status/statusor.h> <algorithm> <deque> <filesystem> <fmt/format.h> <map>
  <memory> <span> <string> <vector>)
