# The arena game, the program that plays it, and the examples.
