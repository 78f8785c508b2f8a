# The other suites need POSIX.
if(WIN32 OR EMSCRIPTEN)
  add_subdirectory(compat)
  if(TARGET retick::c)
    add_subdirectory(bindings)
  endif()
  return()
endif()

find_package(GTest REQUIRED)
include(GoogleTest)

# Makes a test program from the *_test.cpp files of the current folder, linked to the arguments. The folder names it:
# tests/net/session gives the program net_session_tests, and the tests net.session.*.
function(retick_add_tests)
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}/tests" "${CMAKE_CURRENT_SOURCE_DIR}")
  string(REPLACE "/" "_" target "${folder}_tests")
  string(REPLACE "/" "." prefix "${folder}.")
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  retick_add_program(${target} ${sources})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${target} PRIVATE GTest::gmock GTest::gtest_main ${ARGN})
  retick_skip_optimisation(${target})
  gtest_discover_tests(${target} TEST_PREFIX "${prefix}" DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# For the suites that read the released files.
add_library(file_fixtures INTERFACE)
target_compile_definitions(file_fixtures INTERFACE
  RETICK_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/compat/files/fixtures"
  RETICK_HAS_ZSTD=$<BOOL:${RETICK_WITH_ZSTD}>)

file(GLOB suites CONFIGURE_DEPENDS */*/CMakeLists.txt docs/CMakeLists.txt)
list(FILTER suites EXCLUDE REGEX "/compat/[^/]+/CMakeLists.txt$")
list(APPEND suites compat)
if(TARGET retick::c)
  list(APPEND suites bindings)
endif()
list(TRANSFORM suites REPLACE "/CMakeLists.txt$" "")
foreach(suite IN LISTS suites)
  add_subdirectory("${suite}")
endforeach()
