find_package(benchmark REQUIRED)
find_package(box2d 2.4 CONFIG REQUIRED)
find_package(EnTT 3.16 CONFIG QUIET)

file(GLOB cases CONFIGURE_DEPENDS *_bench.cpp)
retick_add_program(retick-bench main.cpp harness.cpp ratios.cpp ${cases})
# In one unit, a case could change what the compiler inlines in another.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  set_target_properties(retick-bench PROPERTIES UNITY_BUILD OFF)
endif()
# A short loop runs at half speed if it happens to straddle a cache line, which would decide some ratios.
target_compile_options(retick-bench PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-falign-loops=64>)
target_include_directories(retick-bench PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(retick-bench PRIVATE retick::content retick::net retick::navigation box2d::box2d benchmark::benchmark)
if(EnTT_FOUND)
  target_link_libraries(retick-bench PRIVATE EnTT::EnTT)
  get_target_property(entt_include EnTT::EnTT INTERFACE_INCLUDE_DIRECTORIES)
  target_compile_definitions(retick-bench PRIVATE RETICK_BENCH_ENTT)
  set_source_files_properties(compile_bench.cpp PROPERTIES COMPILE_DEFINITIONS
    "RETICK_COMPILER=\"${CMAKE_CXX_COMPILER}\";RETICK_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";ENTT_INCLUDE_DIR=\"${entt_include}\"")
endif()
if(TARGET retick::tbb)
  find_package(TBB CONFIG REQUIRED)
  target_link_libraries(retick-bench PRIVATE retick::tbb TBB::tbb)
  target_compile_definitions(retick-bench PRIVATE RETICK_BENCH_TBB)
endif()

# The `compile` benchmark runs the compiler on these. The target only lets the build and clang-tidy see them.
if(EnTT_FOUND)
  foreach(side retick entt)
    add_library(compile_time_${side} OBJECT EXCLUDE_FROM_ALL compile_time/${side}_filter.cpp)
    target_link_libraries(compile_time_${side} PRIVATE retick::core EnTT::EnTT)
  endforeach()
endif()
