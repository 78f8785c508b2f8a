# These tests run retick-demo as a user does, in real processes.
retick_add_tests(demo retick_arena retick::net)
add_dependencies(demo_tests retick-demo)
target_compile_definitions(demo_tests PRIVATE
  RETICK_DEMO_PROGRAM="$<TARGET_FILE:retick-demo>"
  RETICK_GOLDEN_FILE="${PROJECT_SOURCE_DIR}/tests/determinism/golden.txt"
  $<$<BOOL:$<TARGET_PROPERTY:retick-demo,RETICK_HAS_WINDOW>>:RETICK_DEMO_WINDOW>)
target_sources(demo_tests PRIVATE process.cpp)
