# Programs that were written against the first release, with what they printed there. Nothing in pinned/ is ever
# edited: if one of these tests fails, mend the library. See docs/reference/compatibility.md.
set(programs math world files session)
if(RETICK_WITH_ENET)
  list(APPEND programs enet)
endif()

foreach(name IN LISTS programs)
  set(target compat_v1_${name})
  retick_add_program(${target} pinned/${name}.cpp)
  target_link_libraries(${target} PRIVATE retick::net)
  retick_skip_optimisation(${target})
  add_test(NAME compat.v1.PrintsWhatItDidAtTheRelease/${name}
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:${target}>" -DNAME=${name}
            -P "${CMAKE_CURRENT_SOURCE_DIR}/compare_output.cmake")
endforeach()

list(TRANSFORM programs PREPEND compat_v1_)
add_custom_target(compat_v1_tests DEPENDS ${programs})

add_test(NAME compat.v1.PinnedFilesAreUnchangedAndIncludeEveryReleasedHeader
  COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/check_pins.cmake")
