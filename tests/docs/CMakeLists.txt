find_package(Threads REQUIRED)
retick_add_tests(retick::net Threads::Threads)
target_compile_definitions(docs_tests PRIVATE RETICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
