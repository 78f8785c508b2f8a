# A game that builds retick as a part of itself: from the git URL RETICK_URL, or from the folder RETICK_FOLDER.
cmake_minimum_required(VERSION 3.21)
project(parent LANGUAGES CXX)
enable_testing()

if(DEFINED ENET)
  # The game brings all three dependencies, under the names that their own CMake files give them.
  add_subdirectory(enet)

  add_library(xxhash INTERFACE)
  add_library(xxHash::xxhash ALIAS xxhash)
  target_include_directories(xxhash INTERFACE "${XXHASH_INCLUDE}")

  add_library(zstd::libzstd_shared UNKNOWN IMPORTED)
  set_target_properties(zstd::libzstd_shared PROPERTIES
    IMPORTED_LOCATION "${ZSTD}" INTERFACE_INCLUDE_DIRECTORIES "${ZSTD_INCLUDE}")
endif()

if(DEFINED RETICK_URL)
  include(FetchContent)
  FetchContent_Declare(retick GIT_REPOSITORY "${RETICK_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(retick)
else()
  add_subdirectory("${RETICK_FOLDER}" retick)
endif()

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE retick::net)
add_executable(features features.cpp)
target_link_libraries(features PRIVATE retick::net)
