retick_add_library(net)
target_link_libraries(retick_net PUBLIC retick::snapshot)

file(GLOB session_sources CONFIGURE_DEPENDS src/session/*.cpp src/wire/*.cpp)
target_sources(retick_net PRIVATE ${session_sources})
target_include_directories(retick_net PRIVATE src)

if(RETICK_WITH_ENET)
  retick_find_enet()
  target_sources(retick_net PRIVATE src/enet/enet_host.cpp src/enet/enet_transport.cpp)
  target_link_libraries(retick_net PRIVATE retick_dependency::enet)
  target_compile_definitions(retick_net PUBLIC RETICK_WITH_ENET PRIVATE NOMINMAX)
endif()
