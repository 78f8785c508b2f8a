# retick-demo. Its window is built only where SDL2 and Dear ImGui are installed.

find_path(RETICK_CLI11_INCLUDE_DIR CLI/CLI.hpp)
if(NOT RETICK_CLI11_INCLUDE_DIR)
  message(FATAL_ERROR "retick-demo needs CLI11, which was not found. Install libcli11-dev (Debian, Ubuntu), "
                      "cli11-devel (Fedora) or cli11 (Homebrew), or configure with -DRETICK_BUILD_DEMO=OFF.")
endif()

find_package(nlohmann_json 3.9 QUIET)
if(NOT nlohmann_json_FOUND)
  message(FATAL_ERROR "retick-demo needs nlohmann-json 3.9 or later, which was not found. Install nlohmann-json3-dev "
                      "(Debian, Ubuntu), json-devel (Fedora) or nlohmann-json (Homebrew), or configure with "
                      "-DRETICK_BUILD_DEMO=OFF.")
endif()

# The command line and the printed output. CLI11 and nlohmann-json are large and run once, so optimising them would only
# slow the build.
file(GLOB text_sources CONFIGURE_DEPENDS command_line/*.cpp internet.cpp options.cpp outcome.cpp process/terminal.cpp)
add_library(retick_demo_text STATIC ${text_sources})
retick_configure_target(retick_demo_text)
retick_skip_optimisation(retick_demo_text)
target_include_directories(retick_demo_text SYSTEM PRIVATE "${RETICK_CLI11_INCLUDE_DIR}")
target_link_libraries(retick_demo_text PUBLIC retick_arena retick::net PRIVATE nlohmann_json::nlohmann_json)
if(TARGET retick::webrtc)
  target_link_libraries(retick_demo_text PRIVATE retick::encryption retick::webrtc)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp drawing/palette.cpp drivers/*.cpp process/*.cpp)
list(REMOVE_ITEM sources ${text_sources})
retick_add_program(retick-demo ${sources})
target_link_libraries(retick-demo PRIVATE retick_demo_text)

if(NOT TARGET retick_window)
  return()
endif()

file(GLOB window_sources CONFIGURE_DEPENDS drawing/*.cpp window/*.cpp)
list(REMOVE_ITEM window_sources ${sources})
target_sources(retick-demo PRIVATE ${window_sources})
target_link_libraries(retick-demo PRIVATE retick_window)
target_compile_definitions(retick-demo PRIVATE RETICK_DEMO_WINDOW)
set_target_properties(retick-demo PROPERTIES RETICK_HAS_WINDOW ON)
