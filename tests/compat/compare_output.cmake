# Runs the command PROGRAM, and fails unless it succeeds and prints the text in the file EXPECTED.
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE printed RESULT_VARIABLE status)
file(READ "${EXPECTED}" expected)
string(REPLACE "\r" "" printed "${printed}")
string(REPLACE "\r" "" expected "${expected}")
if(NOT status EQUAL 0 OR NOT printed STREQUAL expected)
  message("This build, which ended with status ${status}:\n${printed}\n${EXPECTED}:\n${expected}")
  message(FATAL_ERROR "The output differs. See docs/reference/compatibility.md before you change what is expected.")
endif()
