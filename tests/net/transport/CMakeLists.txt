retick_add_tests(retick::net net_test_game transport_contract)

if(RETICK_WITH_ENET AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_library(virtual_udp OBJECT virtual_udp.cpp)
  retick_configure_target(virtual_udp)
  target_link_libraries(virtual_udp PUBLIC retick::net)
  target_compile_definitions(virtual_udp PUBLIC RETICK_VIRTUAL_UDP)
  target_link_libraries(net_transport_tests PRIVATE virtual_udp)
endif()
