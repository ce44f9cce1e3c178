# All but main(), so that tests can drive it.
file(GLOB sources CONFIGURE_DEPENDS cli/* window/*)
add_library(opscope_app STATIC ${sources})
set_target_properties(opscope_app PROPERTIES AUTOMOC ON)
target_link_libraries(opscope_app PUBLIC opscope_views)
target_precompile_headers(opscope_app PRIVATE ${OPSCOPE_QT_HEADERS})

add_executable(opscope main.cpp)
# A sanitizer brings its own.
if(NOT OPSCOPE_SANITIZED)
  target_sources(opscope PRIVATE allocation.cpp)
endif()
target_link_libraries(opscope PRIVATE opscope_app)

# Where an installed program would find them.
set(folder ${PROJECT_SOURCE_DIR}/resources/samples)
file(GLOB_RECURSE samples CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
foreach(sample IN LISTS samples)
  configure_file(${folder}/${sample} ${PROJECT_BINARY_DIR}/share/opscope/samples/${sample} COPYONLY)
endforeach()
