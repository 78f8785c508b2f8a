# The two promises of docs/reference/compatibility.md. All but files/ also runs without GoogleTest and POSIX.

# Adds a test that the program `target`, given the other arguments, prints the text in the file `expected`.
function(retick_add_output_test name target expected)
  set(command ${CMAKE_CROSSCOMPILING_EMULATOR} "$<TARGET_FILE:${target}>" ${ARGN})
  add_test(NAME ${name}
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=${command}" "-DEXPECTED=${CMAKE_CURRENT_SOURCE_DIR}/${expected}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compare_output.cmake")
endfunction()

add_test(NAME compat.ReleasedFilesDifferOnlyByUpgradeSteps
  COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/check_released_files.cmake")

add_subdirectory(determinism)
add_subdirectory(guides)
add_subdirectory(stored_games)
if(TARGET retick::c)
  add_subdirectory(c_abi)
endif()
if(COMMAND retick_add_tests)
  add_subdirectory(files)
endif()
