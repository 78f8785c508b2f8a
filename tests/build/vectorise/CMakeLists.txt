# Asks the compiler itself whether a loop over a group or a filter becomes vector code.

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(report -fopt-info-vec-optimized)
elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND NOT MSVC)
  set(report -Rpass=loop-vectorize)
else()
  return()
endif()

foreach(loop group filter)
  foreach(level O2 O3)
    set(test build.vectorise.${loop}_loop_at_${level})
    add_test(NAME ${test}
      COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -${level} ${report} "-I${PROJECT_SOURCE_DIR}/core/include"
              -c "${CMAKE_CURRENT_SOURCE_DIR}/${loop}_loop.cpp" -o ${loop}_${level}.o)
    set_tests_properties(${test} PROPERTIES LABELS compiles
      PASS_REGULAR_EXPRESSION "detail/ecs/visit\\.hpp:[0-9:]+ (optimized: loop vectorized|remark: vectorized loop)")
  endforeach()
endforeach()

# Lets clang-tidy see the files.
add_library(group_loop OBJECT EXCLUDE_FROM_ALL group_loop.cpp filter_loop.cpp)
target_link_libraries(group_loop PRIVATE retick::core)
