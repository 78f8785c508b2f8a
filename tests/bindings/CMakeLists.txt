# What scripts/bindings runs: the C library's tests, the example in C and C++, and their loops' benchmarks.
set(examples "${PROJECT_SOURCE_DIR}/bindings/examples")

retick_add_c_program(loop-c bench/loop.c)
if(WIN32)
  # It links to the DLL, and checks its own result.
  add_test(NAME bindings.dll COMMAND loop-c)
  return()
endif()

retick_add_program(loop-cpp bench/loop.cpp)
target_link_libraries(loop-cpp PRIVATE retick::snapshot)
add_library(coins OBJECT "${examples}/c/coins.c")
retick_use_c99(coins)
retick_add_c_program(coins-c "${examples}/c/main.c" $<TARGET_OBJECTS:coins>)
retick_add_program(coins-cpp "${examples}/cpp/main.cpp")
target_link_libraries(coins-cpp PRIVATE retick::net)
retick_skip_optimisation(coins-cpp)

retick_add_program(yard-cpp yard.cpp)
target_link_libraries(yard-cpp PRIVATE retick::net retick::content retick::navigation)
retick_skip_optimisation(yard-cpp)

retick_add_tests(coins retick::net)
target_include_directories(bindings_tests PRIVATE "${examples}")
