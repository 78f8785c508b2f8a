# Asks the compiler itself whether a loop over a group or a filter becomes vector code.

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(report -fopt-info-vec-optimized)
elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND NOT MSVC)
  set(report -Rpass=loop-vectorize)
else()
  return()
endif()

foreach(loop group filter)
  add_test(NAME build.vectorise.${loop}_loop
    COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -O3 ${report} "-I${PROJECT_SOURCE_DIR}/core/include"
            -c "${CMAKE_CURRENT_SOURCE_DIR}/${loop}_loop.cpp" -o ${loop}_loop.o)
  set_tests_properties(build.vectorise.${loop}_loop PROPERTIES LABELS compiles
    PASS_REGULAR_EXPRESSION "detail/ecs/loops/visit\\.hpp:[0-9:]+ (optimized: loop vectorized|remark: vectorized loop)")
endforeach()

# Lets clang-tidy see the files.
add_library(group_loop OBJECT EXCLUDE_FROM_ALL group_loop.cpp filter_loop.cpp)
target_link_libraries(group_loop PRIVATE retick::core)
