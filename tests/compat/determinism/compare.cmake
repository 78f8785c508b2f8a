# Runs the command PROBE, and fails unless it prints golden.txt.
execute_process(COMMAND ${PROBE} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
file(READ "${CMAKE_CURRENT_LIST_DIR}/golden.txt" golden)
string(REPLACE "\r" "" printed "${printed}")
string(REPLACE "\r" "" golden "${golden}")
if(NOT printed STREQUAL golden)
  message("This build:\n${printed}\nGolden:\n${golden}")
  message(FATAL_ERROR "The hashes differ. If the arena's rules changed on purpose, run "
                      "`scripts/determinism --update gcc-O3 clang`. See docs/dev/golden-hashes.md.")
endif()
