protobuf_generate_cpp(sources headers digest.proto hlo.proto xplane.proto xrt.proto)
add_library(opscope_proto STATIC ${sources})
# As a system folder, so that generated code is held to none of our warnings.
target_include_directories(opscope_proto SYSTEM PUBLIC ${PROJECT_BINARY_DIR})
target_link_libraries(opscope_proto PUBLIC protobuf::libprotobuf)
