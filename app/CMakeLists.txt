file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(opscope main.cpp ${sources})
target_link_libraries(opscope PRIVATE opscope_model Qt6::Core)
