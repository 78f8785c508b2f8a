add_library(hidden_plugin MODULE plugin.cpp)
retick_configure_target(hidden_plugin)
target_link_libraries(hidden_plugin PRIVATE retick::core)
target_include_directories(hidden_plugin PRIVATE "${PROJECT_SOURCE_DIR}/tests")
set_target_properties(hidden_plugin PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

retick_add_tests(retick::core ${CMAKE_DL_LIBS})
target_compile_definitions(build_plugin_tests PRIVATE PLUGIN_PATH="$<TARGET_FILE:hidden_plugin>")
add_dependencies(build_plugin_tests hidden_plugin)
