find_package(Threads REQUIRED)
retick_add_tests(retick::net retick::navigation Threads::Threads)
target_compile_definitions(docs_tests PRIVATE RETICK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

find_package(Tracy CONFIG QUIET)
if(Tracy_FOUND)
  retick_add_program(docs-tracy tracy.cpp)
  target_link_libraries(docs-tracy PRIVATE retick::core Tracy::TracyClient)
endif()
