# Games, and the files that they wrote with a release. Each plays again, opens those files, and must print the
# hashes that it printed then.
foreach(game space units quarry)
  retick_add_program(stored-${game} ${game}.cpp)
  target_link_libraries(stored-${game} PRIVATE retick::snapshot retick::navigation)
  retick_skip_optimisation(stored-${game})
  retick_add_output_test(compat.stored_games.FilesOpenWithTheirHashes/${game} stored-${game} ${game}.txt
    "${CMAKE_CURRENT_SOURCE_DIR}/files")
endforeach()
