retick_add_library(snapshot hash/x86)
target_link_libraries(retick_snapshot PUBLIC retick::core)

retick_add_xxhash(retick_snapshot)
target_compile_definitions(retick_snapshot PRIVATE _FILE_OFFSET_BITS=64) # for replays past 2 GiB on 32 bits

if(RETICK_WITH_ZSTD)
  retick_find_zstd()
  target_link_libraries(retick_snapshot PRIVATE retick_dependency::zstd)
  target_compile_definitions(retick_snapshot PRIVATE RETICK_WITH_ZSTD)
endif()
