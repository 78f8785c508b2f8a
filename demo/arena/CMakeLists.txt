# The simulation alone. It needs only retick::core, so it builds wherever that does.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(retick_arena STATIC ${sources})
retick_configure_target(retick_arena)
target_include_directories(retick_arena PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/..")
target_link_libraries(retick_arena PUBLIC retick::core)
