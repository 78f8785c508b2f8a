# What `cpack` makes of a build: a tarball and, where Debian's tools are, a .deb.

set(CPACK_PACKAGE_VENDOR "The retick maintainers")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
set(CPACK_PACKAGE_DESCRIPTION "\
A game writes its components, one input struct and one step function. Snapshots,
lockstep, rollback, replays, late join and desync reports need no code from it.
This package holds the C++20 headers, the libraries and retick-inspect.")
set(CPACK_PACKAGE_FILE_NAME "retick-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_GENERATOR TGZ)

find_program(RETICK_DPKG_SHLIBDEPS dpkg-shlibdeps)
mark_as_advanced(RETICK_DPKG_SHLIBDEPS)
if(RETICK_DPKG_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_PACKAGE_NAME libretick-dev)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS "${BUILD_SHARED_LIBS}")

# dpkg-shlibdeps finds what programs and shared libraries need, but cannot see into a static library.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "")
foreach(name zstd enet ssl)
  if(links_${name})
    list(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS lib${name}-dev)
  endif()
endforeach()
if(TARGET retick_content AND NOT BUILD_SHARED_LIBS)
  list(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS libexpat1-dev zlib1g-dev)
endif()
list(JOIN CPACK_DEBIAN_PACKAGE_DEPENDS ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
if(TARGET retick_tbb)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS libtbb-dev)
endif()

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/\\.cache/" "/node_modules$" "/CMakeUserPresets\\.json$")
foreach(folder "${PROJECT_SOURCE_DIR}/build" "${PROJECT_BINARY_DIR}")
  string(REGEX REPLACE "[][+.*?()^$|]" "\\\\\\0" folder "${folder}")
  list(APPEND CPACK_SOURCE_IGNORE_FILES "^${folder}/")
endforeach()

include(CPack)
