find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)

# It has no Qt, which the process may have another of. Figures are drawn by the program.
add_library(_core MODULE core.cpp opened.cpp)
set_target_properties(_core PROPERTIES PREFIX "" SUFFIX .abi3.so CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(_core PRIVATE Py_LIMITED_API=0x03090000)
target_link_libraries(_core PRIVATE opscope_model Python::Module)
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)

# The package as it is installed, for the tests to import.
set(package ${CMAKE_CURRENT_BINARY_DIR}/opscope)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS opscope/*.py opscope/*.pyi opscope/py.typed)
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  file(REAL_PATH ${file} source)
  file(MAKE_DIRECTORY ${package})
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
  if(SKBUILD)
    install(FILES ${source} DESTINATION opscope RENAME ${name} COMPONENT python)
  endif()
endforeach()
file(CREATE_LINK ${PROJECT_BINARY_DIR}/bin ${package}/bin SYMBOLIC)

if(SKBUILD)
  install(TARGETS _core DESTINATION opscope COMPONENT python)
  install(TARGETS opscope DESTINATION opscope/bin COMPONENT python)
  install(DIRECTORY ../resources/samples DESTINATION opscope/share/opscope COMPONENT python)
endif()
