# The arena game, the program that plays it, and the examples.

add_subdirectory(arena)
if(EMSCRIPTEN)
  add_subdirectory(browser)
else()
  add_subdirectory(program)
  add_subdirectory(examples)
endif()
