# The window that retick-demo and retick-samples share. It is built only where SDL2 and Dear ImGui are installed.

option(RETICK_DEMO_WINDOW "Give retick-demo its window, and build retick-samples, if SDL2 and Dear ImGui are found" ON)
if(NOT RETICK_DEMO_WINDOW)
  return()
endif()

# Dear ImGui has no build system of its own: vcpkg and conda-forge give it a CMake package, and Debian a .pc file.
find_package(imgui CONFIG QUIET)
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  set(modules sdl2>=2.0.20)
  if(NOT imgui_FOUND)
    list(APPEND modules imgui>=1.86)
  endif()
  pkg_check_modules(RETICK_WINDOW QUIET IMPORTED_TARGET ${modules})
endif()
if(NOT RETICK_WINDOW_FOUND)
  message(STATUS "retick-samples and retick-demo's --window are left out. They need pkg-config, SDL 2.0.20 or later "
                 "(libsdl2-dev) and Dear ImGui 1.86 or later (libimgui-dev)")
  return()
endif()

add_library(retick_window STATIC imgui_backend.cpp sdl_window.cpp)
retick_configure_target(retick_window)
target_include_directories(retick_window PUBLIC ..)
target_link_libraries(retick_window PUBLIC retick::imgui $<$<BOOL:${imgui_FOUND}>:imgui::imgui> PkgConfig::RETICK_WINDOW)
