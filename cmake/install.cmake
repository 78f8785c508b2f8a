# Install rules, the CMake package and the pkg-config files. All of it can be moved once it is installed.

set(libraries retick_core retick_snapshot retick_net retick_physics retick_navigation)
set(components "")
foreach(name content tbb encryption webrtc)
  if(TARGET retick_${name})
    list(APPEND components retick_${name})
  endif()
endforeach()
if(BUILD_SHARED_LIBS AND UNIX)
  # A program's run path does not cover what its libraries need, so each looks beside itself.
  set_property(TARGET ${libraries} ${components} APPEND PROPERTY
    INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
endif()
install(TARGETS ${libraries} retick_imgui EXPORT retick-targets)
install(DIRECTORY core/include/ snapshot/include/ net/include/ physics/include/ navigation/include/ tools/imgui/include/ TYPE INCLUDE)

# Shared libraries link their own dependencies. With static ones, the game must link them.
set(uses_zstd "${RETICK_WITH_ZSTD}")
set(uses_enet "${RETICK_WITH_ENET}")
set(uses_ssl "${RETICK_WITH_ENCRYPTION}")
foreach(name zstd enet ssl)
  set(links_${name} 0)
  if(uses_${name} AND NOT BUILD_SHARED_LIBS)
    set(links_${name} 1)
  endif()
endforeach()

include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/retick")
configure_file(cmake/retick-config.cmake.in package/retick-config.cmake @ONLY)
# A game that asks for an earlier release builds with this one, but for the upgrade steps in the changelog.
write_basic_package_version_file(package/retick-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT retick-targets NAMESPACE retick:: DESTINATION "${package_dir}")
install(FILES
  cmake/retick-dependencies.cmake
  "${PROJECT_BINARY_DIR}/package/retick-config.cmake"
  "${PROJECT_BINARY_DIR}/package/retick-config-version.cmake"
  DESTINATION "${package_dir}")

# Exported apart, so that only a game that asks for a component needs its dependencies.
foreach(target IN LISTS components)
  get_target_property(name ${target} EXPORT_NAME)
  get_target_property(folder ${target} SOURCE_DIR)
  install(TARGETS ${target} EXPORT retick-${name}-targets)
  install(DIRECTORY "${folder}/include/" TYPE INCLUDE)
  install(EXPORT retick-${name}-targets NAMESPACE retick:: DESTINATION "${package_dir}")
endforeach()
if(TARGET retick_webrtc AND EMSCRIPTEN)
  install(FILES net/transports/webrtc/src/browser/webrtc.js DESTINATION "${CMAKE_INSTALL_DATADIR}/retick")
endif()

if(TARGET retick_c)
  install(TARGETS retick_c EXPORT retick-c-targets)
  install(DIRECTORY bindings/c/include/ TYPE INCLUDE)
  install(EXPORT retick-c-targets NAMESPACE retick:: DESTINATION "${package_dir}")
  install(DIRECTORY "${PROJECT_BINARY_DIR}/lua/" DESTINATION "${CMAKE_INSTALL_DATADIR}/lua/5.1")
endif()

# Installs <name>.pc, for the library whose name has an underscore for the hyphen.
# The arguments are generator expressions, of which the empty ones are left out.
function(retick_install_pkg_config name description)
  string(REPLACE - _ library ${name})
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "REQUIRES;CFLAGS;LIBS")
  set(here "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY "${here}" OUTPUT_VARIABLE includes)
  set(file "${PROJECT_BINARY_DIR}/package/${name}.pc")
  file(GENERATE OUTPUT "${file}" CONTENT "\
libdir=\${pcfiledir}/..
includedir=\${pcfiledir}/${includes}

Name: ${name}
Description: ${description}
Version: ${PROJECT_VERSION}
Requires: $<JOIN:${arg_REQUIRES},$<COMMA> >
Cflags: $<JOIN:-I\${includedir};${arg_CFLAGS}, >
Libs: $<JOIN:-L\${libdir};-l${library};${arg_LIBS}, >
")
  install(FILES "${file}" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

retick_install_pkg_config(retick-core "An entity-component world with fixed-point maths"
  CFLAGS $<$<NOT:$<BOOL:${MSVC}>>:-ffp-contract=off>)
retick_install_pkg_config(retick-snapshot "Hashes, history, saves and replays of a retick world"
  REQUIRES "retick-core = ${PROJECT_VERSION}" $<${links_zstd}:libzstd>)
retick_install_pkg_config(retick-net "Lockstep and rollback netcode for a retick world"
  REQUIRES "retick-snapshot = ${PROJECT_VERSION}" $<${links_enet}:libenet> $<${links_ssl}:openssl>
  CFLAGS $<$<BOOL:${RETICK_WITH_ENET}>:-DRETICK_WITH_ENET> $<$<BOOL:${RETICK_WITH_ENCRYPTION}>:-DRETICK_WITH_ENCRYPTION>
  LIBS "$<$<AND:${links_enet},$<PLATFORM_ID:Windows>>:-lws2_32 -lwinmm>")
retick_install_pkg_config(retick-physics "2D physics that rolls back with a retick world" REQUIRES "retick-core = ${PROJECT_VERSION}")
retick_install_pkg_config(retick-navigation "Paths, flow fields and crowds for a retick world"
  REQUIRES "retick-physics = ${PROJECT_VERSION}")
if(TARGET retick_content)
  retick_install_pkg_config(retick-content "Prefabs, tables and Tiled levels for a retick world"
    REQUIRES "retick-snapshot = ${PROJECT_VERSION}" $<$<NOT:$<BOOL:${BUILD_SHARED_LIBS}>>:expat$<SEMICOLON>zlib>)
endif()
if(TARGET retick_c)
  retick_install_pkg_config(retick "The C library of retick" CFLAGS $<$<NOT:$<BOOL:${MSVC}>>:-ffp-contract=off>)
endif()
