# Runs the command PROGRAM, and fails unless it prints RELEASE/pinned/NAME.txt.
set(pinned "${RELEASE}/pinned")
execute_process(COMMAND ${PROGRAM} "${pinned}" OUTPUT_VARIABLE printed RESULT_VARIABLE status)
file(READ "${pinned}/${NAME}.txt" expected)
string(REPLACE "\r" "" printed "${printed}")
if(NOT status EQUAL 0 OR NOT printed STREQUAL expected)
  message("This build, which ended with status ${status}:\n${printed}\nThe release:\n${expected}")
  message(FATAL_ERROR "A program written against the release no longer behaves as it did.")
endif()
