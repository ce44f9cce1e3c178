include(GNUInstallDirs)

set(manual ${CMAKE_CURRENT_BINARY_DIR}/opscope.1.gz)
add_custom_command(OUTPUT ${manual}
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:opscope> -DVERSION=${PROJECT_VERSION} -P ${CMAKE_CURRENT_SOURCE_DIR}/manual.cmake
  DEPENDS opscope manual.cmake opscope.1.in)
add_custom_target(manual ALL DEPENDS ${manual})

# The program finds its samples from its own place, so the installed tree can be moved.
install(TARGETS opscope DESTINATION bin)
install(DIRECTORY ../resources/samples DESTINATION share/opscope)
install(FILES ../resources/icons/opscope.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES opscope.desktop DESTINATION share/applications)
install(FILES mime.xml DESTINATION share/mime/packages RENAME opscope.xml)
install(FILES org.opscope.opscope.metainfo.xml DESTINATION share/metainfo)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME opscope)
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ../README.md ../LICENSE TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)
install(PROGRAMS ../scripts/digest_cluster.py DESTINATION share/opscope/scripts)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The opscope authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Shows why a model is slow, from profiles of PyTorch, JAX, TensorFlow,\nONNX Runtime, IREE, ruy, ND4J and torch_xla.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-inter, fonts-jetbrains-mono, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "desktop-file-utils, hicolor-icon-theme, qt6-wayland, shared-mime-info")
include(CPack)
