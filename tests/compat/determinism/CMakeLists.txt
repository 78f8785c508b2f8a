add_subdirectory(probe)

# docs/dev/golden-hashes.md says when they may be updated, and how.
retick_add_output_test(compat.determinism.ThisBuildGivesTheGoldenHashes retick-probe golden.txt)
