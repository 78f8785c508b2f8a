# scripts/internet runs this program inside a network of its own. It is not one of ctest's.
if(NOT TARGET retick::webrtc OR NOT TARGET retick-rooms OR NOT TARGET retick-demo)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
retick_add_program(internet_tests ${sources} ../../demo/program/process.cpp)
retick_skip_optimisation(internet_tests)
target_link_libraries(internet_tests PRIVATE retick::webrtc retick_arena net_test_game transport_contract GTest::gtest_main)
add_dependencies(internet_tests retick-demo retick-rooms example-internet)
target_compile_definitions(internet_tests PRIVATE
  RETICK_DEMO_PROGRAM="$<TARGET_FILE:retick-demo>"
  RETICK_ROOMS_PROGRAM="$<TARGET_FILE:retick-rooms>"
  RETICK_EXAMPLE_PROGRAM="$<TARGET_FILE:example-internet>"
  RETICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
