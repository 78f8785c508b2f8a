add_library(net_test_game STATIC test_game.cpp)
retick_configure_target(net_test_game)
target_include_directories(net_test_game PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(net_test_game PUBLIC retick::net)

# The harness runs whole matches. It also opens the session's private headers, to test each collaborator alone.
add_library(net_harness STATIC match_harness.cpp)
retick_configure_target(net_harness)
target_include_directories(net_harness PUBLIC "${PROJECT_SOURCE_DIR}/net/src")
target_link_libraries(net_harness PUBLIC net_test_game GTest::gtest)
