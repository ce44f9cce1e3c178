file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(opscope_views STATIC ${sources})
set_target_properties(opscope_views PROPERTIES AUTOMOC ON)
target_link_libraries(opscope_views PUBLIC opscope_model Qt6::Widgets PRIVATE Qt6::Svg)
target_precompile_headers(opscope_views PRIVATE ${OPSCOPE_QT_HEADERS})

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(opscope_views icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})
