add_subdirectory(probe)

add_test(NAME compat.determinism.ThisBuildGivesTheGoldenHashes
  COMMAND "${CMAKE_COMMAND}" "-DPROBE=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:retick-probe>"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/compare.cmake")
