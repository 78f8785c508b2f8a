# Most of these tests run retick-demo as a user does, in real processes.
if(NOT TARGET retick-demo OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

retick_add_tests(retick_demo_text)
add_dependencies(demo_program_tests retick-demo)
target_compile_definitions(demo_program_tests PRIVATE
  RETICK_DEMO_PROGRAM="$<TARGET_FILE:retick-demo>"
  RETICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  RETICK_GOLDEN_FILE="${PROJECT_SOURCE_DIR}/tests/compat/determinism/golden.txt"
  $<$<BOOL:$<TARGET_PROPERTY:retick-demo,RETICK_HAS_WINDOW>>:RETICK_DEMO_WINDOW>)
target_sources(demo_program_tests PRIVATE process.cpp)
