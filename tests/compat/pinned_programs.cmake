# Each release has a folder of programs that were written against it, with what they printed there. Nothing in its
# pinned/ is ever edited: if one of these tests fails, mend the library. See docs/reference/compatibility.md.

# Makes the target compat_<folder>_tests, for the programs of the current folder.
function(retick_pin_release)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME release)
  add_custom_target(compat_${release}_tests)
  add_test(NAME compat.${release}.PinnedFilesAreUnchangedAndIncludeEveryReleasedHeader
    COMMAND "${CMAKE_COMMAND}" "-DRELEASE=${CMAKE_CURRENT_SOURCE_DIR}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_pins.cmake")
endfunction()

# The other arguments are its libraries. It does nothing in a build that lacks one.
function(retick_pin_program source)
  foreach(library IN LISTS ARGN)
    if(NOT TARGET ${library})
      return()
    endif()
  endforeach()
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME release)
  cmake_path(GET source STEM name)
  set(target compat_${release}_${name})
  if(source MATCHES "\\.c$")
    retick_add_c_program(${target} pinned/${source})
  else()
    retick_add_program(${target} pinned/${source})
  endif()
  target_link_libraries(${target} PRIVATE ${ARGN})
  retick_skip_optimisation(${target})
  add_dependencies(compat_${release}_tests ${target})
  add_test(NAME compat.${release}.PrintsWhatItDidAtTheRelease/${name}
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:${target}>" -DNAME=${name}
            "-DRELEASE=${CMAKE_CURRENT_SOURCE_DIR}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compare_output.cmake")
endfunction()
