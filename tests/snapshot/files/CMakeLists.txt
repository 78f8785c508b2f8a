retick_add_tests(retick::net retick_internal file_fixtures)
if(TARGET retick-inspect)
  add_dependencies(snapshot_files_tests retick-inspect)
  target_compile_definitions(snapshot_files_tests PRIVATE RETICK_INSPECT="$<TARGET_FILE:retick-inspect>"
    RETICK_PROJECT_VERSION="${PROJECT_VERSION}")
endif()
