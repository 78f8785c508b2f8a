# Runs the compiler command in COMMAND. It must fail and print MESSAGE. With ONLY, that must be its one, short error.
set(max_lines 40)

execute_process(COMMAND ${COMMAND} RESULT_VARIABLE status ERROR_VARIABLE output)
string(REGEX MATCHALL ": error: " errors "${output}")
string(REGEX MATCHALL "\n" lines "${output}")
list(LENGTH errors error_count)
list(LENGTH lines line_count)

if(status EQUAL 0)
  message(FATAL_ERROR "It compiled")
elseif(NOT output MATCHES "${MESSAGE}")
  message(FATAL_ERROR "The compiler did not say '${MESSAGE}':\n${output}")
elseif(ONLY AND (NOT error_count EQUAL 1 OR line_count GREATER max_lines))
  message(FATAL_ERROR "Expected one error in ${max_lines} lines, got ${error_count} in ${line_count}:\n${output}")
endif()
