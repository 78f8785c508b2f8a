retick_add_tests(retick::net)
target_compile_definitions(docs_tests PRIVATE RETICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
