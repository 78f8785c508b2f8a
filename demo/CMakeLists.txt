# The arena game, the program that plays it, the examples and the samples.

add_subdirectory(arena)
if(EMSCRIPTEN)
  add_subdirectory(browser)
else()
  add_subdirectory(window)
  add_subdirectory(program)
  add_subdirectory(examples)
  if(TARGET retick::content)
    add_subdirectory(samples)
  endif()
endif()
