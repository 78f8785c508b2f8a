retick_find_content()

retick_add_library(content)
target_link_libraries(retick_content PUBLIC retick::snapshot
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> EXPAT::EXPAT ZLIB::ZLIB)
if(RETICK_WITH_ZSTD)
  target_link_libraries(retick_content PRIVATE retick_dependency::zstd)
  target_compile_definitions(retick_content PRIVATE RETICK_WITH_ZSTD)
endif()
