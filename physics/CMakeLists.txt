retick_add_library(physics)
target_link_libraries(retick_physics PUBLIC retick::core)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT RETICK_INSTALL)
  set_target_properties(retick_physics PROPERTIES EXCLUDE_FROM_ALL ON) # only a game that links it compiles it
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ would write two integers one by one and read them back as a vector, which stalls. That cost a fifth of a step.
  target_compile_options(retick_physics PRIVATE -fno-tree-vectorize --param=inline-unit-growth=200)
endif()

# The solver's floats must give the same bits whatever flags the game is built with. So it is compiled alone, and after
# those flags it gets its own.
set_source_files_properties(src/solver/solver.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(MSVC)
  set_source_files_properties(src/solver/solver.cpp PROPERTIES COMPILE_OPTIONS "/fp:precise;/GL-")
else()
  set_source_files_properties(src/solver/solver.cpp PROPERTIES COMPILE_OPTIONS
    "-fno-fast-math;-ffp-contract=off;-fno-lto;$<$<BOOL:${EMSCRIPTEN}>:-msimd128>")
endif()
