if(TARGET retick::encryption)
  retick_add_tests(retick::encryption net_test_game transport_contract)
endif()
