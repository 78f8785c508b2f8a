# Every public header, after the macros of X11 and Qt.

find_path(RETICK_X11_INCLUDE_DIR X11/Xlib.h)
if(NOT RETICK_X11_INCLUDE_DIR)
  message(STATUS "The test build.macros is left out, as it needs the X11 headers (libx11-dev)")
  return()
endif()

set(includes "")
foreach(module core snapshot net)
  set(folder "${PROJECT_SOURCE_DIR}/${module}/include")
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.hpp")
  list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
  string(APPEND includes ${headers})
endforeach()
file(CONFIGURE OUTPUT all_headers.hpp CONTENT "${includes}")

retick_add_program(game_after_macros game_after_macros.cpp)
retick_skip_optimisation(game_after_macros)
target_include_directories(game_after_macros PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(game_after_macros SYSTEM PRIVATE "${RETICK_X11_INCLUDE_DIR}")
target_link_libraries(game_after_macros PRIVATE retick::net)
add_test(NAME build.macros.AGameBuildsAndRunsAfterTheMacrosOfX11AndQt COMMAND game_after_macros)
