retick_add_library(snapshot)
target_link_libraries(retick_snapshot PUBLIC retick::core)

retick_find_xxhash()
target_link_libraries(retick_snapshot PRIVATE retick_dependency::xxhash)

# Some builds of xxHash can pick the processor's widest vectors at run time, which is many times faster.
get_target_property(xxhash_header_only retick_dependency::xxhash RETICK_HEADER_ONLY)
if(RETICK_XXHASH_LIBRARY AND NOT xxhash_header_only)
  include(CheckCXXSymbolExists)
  include(CMakePushCheckState)
  cmake_push_check_state(RESET)
  set(CMAKE_REQUIRED_INCLUDES "${RETICK_XXHASH_INCLUDE_DIR}")
  set(CMAKE_REQUIRED_LIBRARIES "${RETICK_XXHASH_LIBRARY}")
  check_cxx_symbol_exists(XXH3_64bits_dispatch xxh_x86dispatch.h RETICK_XXHASH_HAS_DISPATCH)
  cmake_pop_check_state()
endif()
if(RETICK_XXHASH_HAS_DISPATCH)
  target_compile_definitions(retick_snapshot PRIVATE RETICK_XXHASH_DISPATCH)
endif()

target_compile_definitions(retick_snapshot PRIVATE _FILE_OFFSET_BITS=64) # for replays past 2 GiB on 32 bits

if(RETICK_WITH_ZSTD)
  retick_find_zstd()
  target_link_libraries(retick_snapshot PRIVATE retick_dependency::zstd)
  target_compile_definitions(retick_snapshot PRIVATE RETICK_WITH_ZSTD)
endif()

if(RETICK_BUILD_TOOLS)
  add_subdirectory(inspect)
endif()
