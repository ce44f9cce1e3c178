add_executable(bare_scan bare_scan.cpp)
target_link_libraries(bare_scan PRIVATE opscope_model simdjson::simdjson)

add_executable(bare_select bare_select.cpp)
target_link_libraries(bare_select PRIVATE opscope_options SQLite::SQLite3)

add_executable(full_parse full_parse.cpp)
target_link_libraries(full_parse PRIVATE opscope_options opscope_proto)

add_library(opscope_bench STATIC frames.cpp)
target_link_libraries(opscope_bench PUBLIC opscope_app opscope_test_support)

foreach(name frame_bench launch_bench page_bench scale_bench)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE opscope_bench)
endforeach()

