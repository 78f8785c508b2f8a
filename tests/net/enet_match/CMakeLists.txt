if(RETICK_WITH_ENET AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  retick_add_tests(net_slow_line net_test_game)
endif()
