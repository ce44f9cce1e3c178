add_executable(bare_scan bare_scan.cpp)
target_link_libraries(bare_scan PRIVATE opscope_model simdjson::simdjson)

add_executable(full_parse full_parse.cpp)
target_link_libraries(full_parse PRIVATE opscope_options opscope_proto)

add_executable(frame_bench frame_bench.cpp)
target_link_libraries(frame_bench PRIVATE opscope_views)

add_executable(page_bench page_bench.cpp)
target_link_libraries(page_bench PRIVATE opscope_app)
