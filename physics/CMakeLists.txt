retick_add_library(physics)
target_link_libraries(retick_physics PUBLIC retick::core)
retick_tune_optional_library(retick_physics)

# The solver's floats must give the same bits whatever flags the game is built with. So it is compiled alone, and after
# those flags it gets its own.
set_source_files_properties(src/solver/solver.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(MSVC)
  set_source_files_properties(src/solver/solver.cpp PROPERTIES COMPILE_OPTIONS "/fp:precise;/GL-")
else()
  set_source_files_properties(src/solver/solver.cpp PROPERTIES COMPILE_OPTIONS
    "-fno-fast-math;-ffp-contract=off;-fno-lto;$<$<BOOL:${EMSCRIPTEN}>:-msimd128>")
endif()
