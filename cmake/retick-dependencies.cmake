# Finds the C libraries that retick links, for its own build and for the installed package alike.

# Defines retick_dependency::<name>, from the first of TARGETS that the parent project already has, or else
# from the system's HEADER and LIBRARY. With HEADER_SUFFICES the library may be missing.
function(_retick_find name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HEADER_SUFFICES" "HEADER;LIBRARY;ADVICE" "TARGETS")
  set(target retick_dependency::${name})
  if(TARGET ${target})
    return()
  endif()
  foreach(candidate IN LISTS arg_TARGETS)
    if(TARGET ${candidate})
      add_library(${target} INTERFACE IMPORTED GLOBAL)
      target_link_libraries(${target} INTERFACE ${candidate})
      return()
    endif()
  endforeach()

  string(TOUPPER "RETICK_${name}" prefix)
  find_path(${prefix}_INCLUDE_DIR ${arg_HEADER})
  find_library(${prefix}_LIBRARY ${arg_LIBRARY})
  if(NOT ${prefix}_INCLUDE_DIR OR NOT (${prefix}_LIBRARY OR arg_HEADER_SUFFICES))
    list(GET arg_TARGETS 0 first)
    message(FATAL_ERROR "retick needs ${name}, which was not found. ${arg_ADVICE} "
                        "A target named ${first} that is defined before retick is added will also do.")
  endif()
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE "${${prefix}_INCLUDE_DIR}")
  if(${prefix}_LIBRARY)
    target_link_libraries(${target} INTERFACE "${${prefix}_LIBRARY}")
  else()
    set_target_properties(${target} PROPERTIES RETICK_HEADER_ONLY ON)
  endif()
endfunction()

function(retick_find_xxhash)
  _retick_find(xxhash HEADER xxhash.h LIBRARY xxhash HEADER_SUFFICES TARGETS xxHash::xxhash xxhash
    ADVICE "Install libxxhash-dev (Debian, Ubuntu), xxhash-devel (Fedora) or xxhash (Homebrew, vcpkg).")
endfunction()

function(retick_find_zstd)
  _retick_find(zstd HEADER zstd.h LIBRARY zstd
    TARGETS zstd::libzstd zstd::libzstd_shared zstd::libzstd_static libzstd_static libzstd_shared
    ADVICE "Install libzstd-dev (Debian, Ubuntu), libzstd-devel (Fedora) or zstd (Homebrew, vcpkg), or \
configure with -DRETICK_WITH_ZSTD=OFF.")
endfunction()

function(retick_find_enet)
  _retick_find(enet HEADER enet/enet.h LIBRARY enet TARGETS enet::enet unofficial::enet::enet enet
    ADVICE "Install libenet-dev (Debian, Ubuntu), enet-devel (Fedora) or enet (Homebrew, vcpkg), or \
configure with -DRETICK_WITH_ENET=OFF.")
  if(WIN32)
    target_link_libraries(retick_dependency::enet INTERFACE ws2_32 winmm)
  endif()
endfunction()
