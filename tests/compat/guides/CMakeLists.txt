# The programs that the guides of 1.1 show, at their paths in that release, built against the current library. Each
# checks its own result. They are edited only as upgrade_steps.cmake says.

set(CMAKE_EXPORT_COMPILE_COMMANDS OFF) # a new check of clang-tidy is no reason to edit them
add_custom_target(compat_guides)

# Makes the program guide-<name>. The other arguments are its libraries.
function(add_guide name source)
  retick_add_program(guide-${name} 1.1/${source})
  target_link_libraries(guide-${name} PRIVATE ${ARGN})
  retick_skip_optimisation(guide-${name})
  add_dependencies(compat_guides guide-${name})
endfunction()

function(add_guide_test name source)
  add_guide(${ARGV})
  add_test(NAME compat.guides.${name} COMMAND guide-${name})
endfunction()

add_guide_test(embed demo/examples/embed/main.cpp retick::net)
if(NOT EMSCRIPTEN) # its clang 14 wrongly asks for an initialiser of a const member
  add_guide_test(rts demo/examples/rts/main.cpp retick::net)
endif()
add_guide(check demo/examples/tutorial/check.cpp retick::net)
retick_add_output_test(compat.guides.TheTutorialEndsOnTheHashThatItShows guide-check tutorial.txt)
if(TARGET retick::tbb)
  add_guide_test(tbb tests/build/package/with_tbb/main.cpp retick::core retick::tbb)
endif()

# These need a second process or a server, so they are only built. scripts/bindings plays those in C, C# and Lua.
if(RETICK_WITH_ENET AND UNIX)
  add_guide(play demo/examples/tutorial/play.cpp retick::net)
  add_guide(tennis demo/examples/tennis.cpp retick::net)
endif()
if(TARGET retick::webrtc AND NOT EMSCRIPTEN)
  add_guide(internet demo/examples/internet.cpp retick::net retick::webrtc)
endif()
if(TARGET retick::c AND UNIX)
  retick_add_c_program(guide-coins 1.1/bindings/examples/c/main.c 1.1/bindings/examples/c/coins.c)
endif()

if(WIN32 OR EMSCRIPTEN)
  return()
endif()

find_package(Threads REQUIRED)
add_guide_test(threads demo/examples/threads.cpp retick::net Threads::Threads)

find_package(Lua 5.4 EXACT QUIET)
if(Lua_FOUND)
  add_guide_test(lua demo/examples/lua/main.cpp retick::net ${LUA_LIBRARIES})
  target_include_directories(guide-lua SYSTEM PRIVATE "${LUA_INCLUDE_DIR}")
endif()

file(GLOB pages 1.1/tests/docs/*_test.cpp)
retick_add_tests(retick::net Threads::Threads)
target_sources(compat_guides_tests PRIVATE ${pages})
add_dependencies(compat_guides compat_guides_tests)
