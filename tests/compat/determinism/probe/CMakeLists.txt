# The program whose output must be the same on every platform. This is part of the tests, and also a project of
# its own, which scripts/determinism builds for each target with only the libraries that it needs.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.21)
  project(retick-probe LANGUAGES CXX)

  # A cross compiler must not see the rest of the host's include folder, so it gets a copy of this one header.
  find_file(XXHASH_HEADER xxhash.h PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  configure_file("${XXHASH_HEADER}" xxhash/xxhash.h COPYONLY)
  add_library(xxhash INTERFACE IMPORTED)
  target_include_directories(xxhash INTERFACE "${PROJECT_BINARY_DIR}/xxhash")

  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
  set(RETICK_WITH_ENET OFF)
  set(RETICK_WITH_ZSTD OFF)
  add_subdirectory(../../../.. retick EXCLUDE_FROM_ALL)
endif()
if(NOT TARGET retick_arena)
  add_subdirectory(../../../../demo/arena arena)
endif()

retick_add_program(retick-probe main.cpp list_sweep.cpp maths_sweep.cpp navigation_sweep.cpp physics_sweep.cpp world_sweep.cpp)
target_include_directories(retick-probe PRIVATE ../../..)
target_link_libraries(retick-probe PRIVATE retick::navigation retick::snapshot retick_arena)
