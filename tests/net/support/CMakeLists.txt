add_library(net_test_game STATIC test_game.cpp fleet.cpp)
retick_configure_target(net_test_game)
target_include_directories(net_test_game PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(net_test_game PUBLIC retick::net)

# The harness runs whole matches through the public API alone, so its tests hold for any wire protocol.
add_library(net_harness STATIC match_harness.cpp event_log.cpp feature_counts.cpp)
retick_configure_target(net_harness)
target_link_libraries(net_harness PUBLIC net_test_game GTest::gtest)

add_library(transport_contract OBJECT transport_contract.cpp)
retick_configure_target(transport_contract)
retick_skip_optimisation(transport_contract)
target_include_directories(transport_contract PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(transport_contract PUBLIC retick::net GTest::gmock)

# The session's private headers, for the tests of its parts and of the protocol.
add_library(net_internals INTERFACE)
target_include_directories(net_internals INTERFACE
  "${PROJECT_SOURCE_DIR}/net/src" "${PROJECT_SOURCE_DIR}/net/transports")
target_link_libraries(net_internals INTERFACE retick_internal)

if(RETICK_WITH_ENET AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_library(net_slow_line STATIC slow_line.cpp)
  retick_configure_target(net_slow_line)
  target_include_directories(net_slow_line PUBLIC "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(net_slow_line PUBLIC retick::net PRIVATE net_internals virtual_udp)
endif()
