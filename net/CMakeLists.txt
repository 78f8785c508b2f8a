retick_add_library(net)
target_link_libraries(retick_net PUBLIC retick::snapshot)

# The transports that retick::net holds. The others are libraries of their own.
file(GLOB sources CONFIGURE_DEPENDS transports/*.cpp transports/simulated/*.cpp)
target_sources(retick_net PRIVATE ${sources})
target_include_directories(retick_net PRIVATE transports)

if(RETICK_WITH_ENET)
  retick_find_enet()
  file(GLOB sources CONFIGURE_DEPENDS transports/enet/*.cpp)
  target_sources(retick_net PRIVATE ${sources})
  target_link_libraries(retick_net PRIVATE retick_dependency::enet)
  target_compile_definitions(retick_net PUBLIC RETICK_WITH_ENET PRIVATE NOMINMAX)
endif()

if(RETICK_WITH_ENCRYPTION)
  retick_find_openssl()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS transports/encryption/*.cpp)
  target_sources(retick_net PRIVATE ${sources})
  target_link_libraries(retick_net PRIVATE OpenSSL::SSL)
  target_compile_definitions(retick_net PUBLIC RETICK_WITH_ENCRYPTION)

  # For a game that needs EncryptedTransport: its build then fails at once if retick has none.
  add_library(retick_encryption INTERFACE)
  add_library(retick::encryption ALIAS retick_encryption)
  set_target_properties(retick_encryption PROPERTIES EXPORT_NAME encryption)
  target_link_libraries(retick_encryption INTERFACE retick::net)
endif()
