# One short program for each idea. Each checks its own result, and fails if it is wrong.

# Makes the program example-<name>.
function(add_example name source)
  retick_add_program(example-${name} ${source})
  target_link_libraries(example-${name} PRIVATE retick::net)
  retick_skip_optimisation(example-${name})
endfunction()

foreach(name world snapshots lockstep rollback_events own_transport save_migration threads bot_takeover check_results)
  add_example(${name} ${name}.cpp)
  add_test(NAME examples.${name} COMMAND example-${name})
endforeach()
find_package(Threads REQUIRED)
target_link_libraries(example-threads PRIVATE Threads::Threads)

# Whole games, each in a folder.
set(games brawler football rts)
find_package(Lua 5.4 EXACT QUIET)
if(Lua_FOUND)
  list(APPEND games lua)
else()
  message(STATUS "example-lua is not built: it needs Lua 5.4 (liblua5.4-dev)")
endif()
foreach(name IN LISTS games)
  add_example(${name} ${name}/main.cpp)
  add_test(NAME examples.${name} COMMAND example-${name})
endforeach()
target_link_libraries(example-football PRIVATE retick::physics)
target_link_libraries(example-rts PRIVATE retick::navigation)
add_example(paths paths/main.cpp)
target_link_libraries(example-paths PRIVATE retick::navigation)
add_test(NAME examples.paths COMMAND example-paths yard.map yard.map.scen WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/paths")
if(Lua_FOUND)
  target_include_directories(example-lua SYSTEM PRIVATE "${LUA_INCLUDE_DIR}")
  target_link_libraries(example-lua PRIVATE ${LUA_LIBRARIES})
endif()

if(TARGET retick::content)
  foreach(name platformer prefabs tiled)
    add_example(${name} ${name}/main.cpp)
    target_link_libraries(example-${name} PRIVATE retick::content)
    add_test(NAME examples.${name} COMMAND example-${name} "${CMAKE_CURRENT_SOURCE_DIR}/${name}/data")
  endforeach()
  target_link_libraries(example-platformer PRIVATE retick::physics)

  retick_add_program(example-horde horde/main.cpp) # optimised, since it times itself
  target_link_libraries(example-horde PRIVATE retick::content retick::navigation retick::net)
  add_test(NAME examples.horde COMMAND example-horde "${CMAKE_CURRENT_SOURCE_DIR}/horde/data" 1000 400)
endif()

# These two folders are also projects of their own, which tests/build/package builds against the installed library.
add_example(embed embed/main.cpp)
add_test(NAME examples.embed COMMAND example-embed)
add_example(check tutorial/check.cpp)
add_test(NAME examples.check COMMAND example-check)

if(RETICK_WITH_ENET)
  add_example(play tutorial/play.cpp)
  if(UNIX)
    add_example(tennis tennis.cpp)
  endif()
endif()

if(TARGET retick::webrtc)
  add_example(internet internet.cpp)
  target_link_libraries(example-internet PRIVATE retick::webrtc)
endif()

if(RETICK_BUILD_TESTS)
  find_package(GTest REQUIRED)
  add_example(determinism_test determinism_test.cpp)
  target_link_libraries(example-determinism_test PRIVATE GTest::gtest_main)
  add_test(NAME examples.determinism_test COMMAND example-determinism_test)

  if(TARGET example-tennis)
    foreach(game tennis play)
      add_test(NAME examples.${game}
        COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/two_processes.sh" ${game} "$<TARGET_FILE_DIR:example-${game}>")
    endforeach()
  endif()
endif()
