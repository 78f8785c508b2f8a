# Install rules and the CMake package.

include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/retick")

install(TARGETS retick_core retick_snapshot retick_net EXPORT retick-targets)
install(DIRECTORY core/include/ snapshot/include/ net/include/ TYPE INCLUDE)
install(EXPORT retick-targets NAMESPACE retick:: DESTINATION "${package_dir}")

configure_file(cmake/retick-config.cmake.in retick-config.cmake @ONLY)
write_basic_package_version_file(retick-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
  cmake/retick-dependencies.cmake
  "${PROJECT_BINARY_DIR}/retick-config.cmake"
  "${PROJECT_BINARY_DIR}/retick-config-version.cmake"
  DESTINATION "${package_dir}")
