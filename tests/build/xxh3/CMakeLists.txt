if(RETICK_HAS_X86_DISPATCH)
  retick_add_tests(retick::snapshot retick_dependency::xxhash)
  target_include_directories(build_xxh3_tests PRIVATE "${PROJECT_SOURCE_DIR}/snapshot/src")
endif()
