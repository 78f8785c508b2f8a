if(TARGET retick::content)
  retick_find_content()
  retick_add_tests(retick::content ZLIB::ZLIB $<$<BOOL:${RETICK_WITH_ZSTD}>:retick_dependency::zstd> file_fixtures)
endif()
