# Finds the C libraries that retick links, for its own build and for the installed package alike.

# Defines `target` as a wrapper of the parent project's target `parent_target`, which provides `header`.
function(_retick_wrap_target target parent_target header)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(${target} INTERFACE ${parent_target})

  # ENet's own target does not say where its headers are, and nor do those of older versions of zstd. They
  # are among the folders that the target itself is compiled with.
  get_target_property(exported ${parent_target} INTERFACE_INCLUDE_DIRECTORIES)
  get_target_property(type ${parent_target} TYPE)
  if(exported OR type STREQUAL "INTERFACE_LIBRARY")
    return()
  endif()
  get_target_property(folders ${parent_target} INCLUDE_DIRECTORIES)
  foreach(folder IN LISTS folders)
    if(EXISTS "${folder}/${header}")
      target_include_directories(${target} INTERFACE "${folder}")
      return()
    endif()
  endforeach()
endfunction()

# Defines retick_dependency::<name>, from the first of TARGETS that the parent project already has, or else
# from the system's HEADER and, if one is named, LIBRARY.
# With INSTALLED, retick is built already: only the library is needed, and if it is missing then
# retick_NOT_FOUND_MESSAGE says so, for find_package to report.
function(_retick_find name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "INSTALLED" "HEADER;LIBRARY;PACKAGES;OPTION" "TARGETS")
  set(target retick_dependency::${name})
  if(TARGET ${target})
    return()
  endif()
  foreach(candidate IN LISTS arg_TARGETS)
    if(TARGET ${candidate})
      _retick_wrap_target(${target} ${candidate} ${arg_HEADER})
      return()
    endif()
  endforeach()
  list(GET arg_TARGETS 0 first)
  set(advice "retick needs ${name}, which was not found. Install ${arg_PACKAGES}.")
  string(APPEND advice " A target named ${first} that is defined before retick will also do.")

  string(TOUPPER "RETICK_${name}" prefix)
  if(arg_LIBRARY)
    find_library(${prefix}_LIBRARY ${arg_LIBRARY})
  endif()
  if(arg_INSTALLED)
    if(NOT ${prefix}_LIBRARY)
      set(retick_NOT_FOUND_MESSAGE "${retick_NOT_FOUND_MESSAGE}${advice}\n" PARENT_SCOPE)
      return()
    endif()
  else()
    find_path(${prefix}_INCLUDE_DIR ${arg_HEADER})
    if(NOT ${prefix}_INCLUDE_DIR OR (arg_LIBRARY AND NOT ${prefix}_LIBRARY))
      if(arg_OPTION)
        string(APPEND advice " To do without it, configure with -D${arg_OPTION}=OFF.")
      endif()
      message(FATAL_ERROR "${advice}")
    endif()
  endif()

  add_library(${target} INTERFACE IMPORTED GLOBAL)
  if(${prefix}_INCLUDE_DIR)
    target_include_directories(${target} INTERFACE "${${prefix}_INCLUDE_DIR}")
  endif()
  if(arg_LIBRARY)
    target_link_libraries(${target} INTERFACE "${${prefix}_LIBRARY}")
  endif()
endfunction()

macro(retick_find_xxhash)
  _retick_find(xxhash HEADER xxhash.h TARGETS xxHash::xxhash xxhash
    PACKAGES "libxxhash-dev (Debian, Ubuntu), xxhash-devel (Fedora) or xxhash (Homebrew, vcpkg)")
endmacro()

macro(retick_find_zstd)
  _retick_find(zstd ${ARGN} HEADER zstd.h LIBRARY zstd OPTION RETICK_WITH_ZSTD
    TARGETS zstd::libzstd zstd::libzstd_shared zstd::libzstd_static libzstd libzstd_static libzstd_shared
    PACKAGES "libzstd-dev (Debian, Ubuntu), libzstd-devel (Fedora) or zstd (Homebrew, vcpkg)")
endmacro()

macro(retick_find_enet)
  _retick_find(enet ${ARGN} HEADER enet/enet.h LIBRARY enet OPTION RETICK_WITH_ENET
    TARGETS enet enet::enet unofficial::enet::enet
    PACKAGES "libenet-dev (Debian, Ubuntu), enet-devel (Fedora) or enet (Homebrew, vcpkg)")
  if(WIN32 AND TARGET retick_dependency::enet)
    target_link_libraries(retick_dependency::enet INTERFACE ws2_32 winmm)
  endif()
endmacro()

# Defines OpenSSL::SSL. With INSTALLED it adds to retick_NOT_FOUND_MESSAGE, and does not stop.
macro(retick_find_openssl)
  if(NOT TARGET OpenSSL::SSL)
    find_package(OpenSSL 3.0 QUIET)
  endif()
  if(NOT TARGET OpenSSL::SSL)
    string(APPEND retick_NOT_FOUND_MESSAGE "retick needs OpenSSL 3, which was not found. Install libssl-dev (Debian, "
      "Ubuntu), openssl-devel (Fedora) or openssl (Homebrew, vcpkg).")
    if(NOT "${ARGN}" STREQUAL "INSTALLED")
      message(FATAL_ERROR "${retick_NOT_FOUND_MESSAGE} To leave ENet unencrypted, configure with "
        "-DRETICK_WITH_ENCRYPTION=OFF.")
    endif()
  endif()
endmacro()

# Defines OpenSSL::SSL and PkgConfig::RETICK_WEBRTC. With INSTALLED it sets retick_NOT_FOUND_MESSAGE, and does not stop.
macro(retick_find_webrtc)
  find_package(OpenSSL 3.0 QUIET)
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(RETICK_WEBRTC QUIET IMPORTED_TARGET GLOBAL nice>=0.1.19 usrsctp>=0.9.5 libsoup-3.0)
  endif()
  if(NOT RETICK_WEBRTC_FOUND OR NOT TARGET OpenSSL::SSL)
    string(CONCAT retick_NOT_FOUND_MESSAGE "retick::webrtc needs pkg-config, OpenSSL 3, libnice, usrsctp and libsoup 3. "
      "On Debian and Ubuntu, install libssl-dev, libnice-dev, libusrsctp-dev and libsoup-3.0-dev.")
    if(NOT "${ARGN}" STREQUAL "INSTALLED")
      message(FATAL_ERROR "${retick_NOT_FOUND_MESSAGE}")
    endif()
  endif()
endmacro()

# Defines the targets that retick::content links, and sets RETICK_CONTENT_FOUND. With OPTIONAL it does not stop. With
# INSTALLED it does not either, and sets retick_NOT_FOUND_MESSAGE.
macro(retick_find_content)
  if(NOT TARGET EXPAT::EXPAT)
    find_package(EXPAT QUIET)
  endif()
  if(NOT TARGET EXPAT::EXPAT)
    find_package(EXPAT MODULE QUIET) # Expat's own package, which a toolchain may prefer, names its target otherwise
  endif()
  if(NOT TARGET ZLIB::ZLIB)
    find_package(ZLIB QUIET)
  endif()
  if(NOT TARGET nlohmann_json::nlohmann_json AND NOT "${ARGN}" STREQUAL "INSTALLED")
    find_package(nlohmann_json 3.9 QUIET)
  endif()
  set(RETICK_CONTENT_FOUND OFF)
  if(TARGET EXPAT::EXPAT AND TARGET ZLIB::ZLIB AND (TARGET nlohmann_json::nlohmann_json OR "${ARGN}" STREQUAL "INSTALLED"))
    set(RETICK_CONTENT_FOUND ON)
  elseif(NOT "${ARGN}" STREQUAL "OPTIONAL")
    string(CONCAT retick_NOT_FOUND_MESSAGE "retick::content needs Expat, zlib and, to be built, nlohmann-json. On Debian "
      "and Ubuntu, install libexpat1-dev, zlib1g-dev and nlohmann-json3-dev.")
    if(NOT "${ARGN}" STREQUAL "INSTALLED")
      message(FATAL_ERROR "${retick_NOT_FOUND_MESSAGE}")
    endif()
  endif()
endmacro()
