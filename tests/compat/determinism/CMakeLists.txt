add_subdirectory(probe)

# If the arena's rules changed on purpose, run `scripts/determinism --update gcc-O3 clang`.
retick_add_output_test(compat.determinism.ThisBuildGivesTheGoldenHashes retick-probe golden.txt)
