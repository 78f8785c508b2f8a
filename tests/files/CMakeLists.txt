retick_add_tests(files retick::net)
target_compile_definitions(files_tests PRIVATE
  RETICK_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
  RETICK_HAS_ZSTD=$<BOOL:${RETICK_WITH_ZSTD}>)
if(TARGET retick-inspect)
  add_dependencies(files_tests retick-inspect)
  target_compile_definitions(files_tests PRIVATE RETICK_INSPECT="$<TARGET_FILE:retick-inspect>")
endif()
