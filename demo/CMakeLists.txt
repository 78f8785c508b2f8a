# The arena game, the program that plays it, and the examples.

add_subdirectory(arena)
add_subdirectory(program)
add_subdirectory(examples)
