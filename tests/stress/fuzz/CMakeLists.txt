# Each NAME_fuzz.cpp here becomes the program NAME_fuzz. fuzz_target.hpp says what it must define.
if(NOT RETICK_BUILD_FUZZERS)
  return()
endif()
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR NOT TARGET retick_inspect_commands OR NOT TARGET retick::content)
  message(FATAL_ERROR "The fuzzers need clang, RETICK_BUILD_TOOLS and RETICK_WITH_CONTENT. Use scripts/fuzz.")
endif()

add_library(fuzz_driver OBJECT driver.cpp)
retick_configure_target(fuzz_driver)
target_include_directories(fuzz_driver PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(fuzz_driver PUBLIC retick::net retick_inspect_commands)
target_link_options(fuzz_driver PUBLIC -fsanitize=fuzzer)

# The scene is not what is being fuzzed, so its branches should not count as coverage.
add_library(fuzz_scene STATIC scene.cpp script.cpp)
retick_configure_target(fuzz_scene)
target_include_directories(fuzz_scene PUBLIC "${PROJECT_SOURCE_DIR}/tests" "${PROJECT_SOURCE_DIR}/net/src")
target_link_libraries(fuzz_scene PUBLIC retick_internal)
target_link_libraries(fuzz_scene PUBLIC retick::net)
target_compile_options(fuzz_scene PRIVATE -fno-sanitize=fuzzer-no-link)

# Tracing the world's comparisons takes much of a match's time, and few of them are with a fuzzer's bytes.
target_compile_options(retick_core PRIVATE -fno-sanitize-coverage=trace-cmp)

add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  retick_add_program(${name} "${source}")
  target_link_libraries(${name} PRIVATE fuzz_driver fuzz_scene)
  add_dependencies(fuzzers ${name})
endforeach()
target_link_libraries(enet_fuzz PRIVATE virtual_udp)
target_link_libraries(rooms_fuzz PRIVATE retick_room_directory)
target_link_libraries(prefab_fuzz PRIVATE retick::content)
target_link_libraries(tiled_fuzz PRIVATE retick::content)
