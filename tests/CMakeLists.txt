find_package(GTest REQUIRED)
include(GoogleTest)

# Makes the program <name>_tests from the *_test.cpp files of the current folder, linked to the other arguments.
function(retick_add_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  retick_add_program(${name}_tests ${sources})
  target_include_directories(${name}_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${name}_tests PRIVATE GTest::gmock GTest::gtest_main ${ARGN})
  retick_skip_optimisation(${name}_tests)
  gtest_discover_tests(${name}_tests TEST_PREFIX "${name}." DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
list(TRANSFORM suites REPLACE "/CMakeLists.txt$" "")
list(FILTER suites EXCLUDE REGEX "/bench$")
foreach(suite IN LISTS suites)
  add_subdirectory("${suite}")
endforeach()
