# Only headers, so that they are compiled against the game's own Dear ImGui, whatever its version and its imconfig.h.
add_library(retick_imgui INTERFACE)
add_library(retick::imgui ALIAS retick_imgui)
set_target_properties(retick_imgui PROPERTIES EXPORT_NAME imgui)
target_include_directories(retick_imgui INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(retick_imgui INTERFACE retick::net)
