# The arena game, the program that plays it, and the examples.

add_subdirectory(arena)
add_subdirectory(program)
if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/examples/CMakeLists.txt")
  add_subdirectory(examples)
endif()
