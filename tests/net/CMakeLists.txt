retick_add_tests(net retick::net)
target_sources(net_tests PRIVATE rig.cpp test_game.cpp)
# The session's collaborators are tested alone too, and they have no public headers.
target_include_directories(net_tests PRIVATE "${PROJECT_SOURCE_DIR}/net/src")
