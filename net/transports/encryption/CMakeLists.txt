find_package(OpenSSL 3.0 QUIET)
if(NOT TARGET OpenSSL::SSL)
  message(FATAL_ERROR "retick::encryption needs OpenSSL 3. Install libssl-dev (Debian, Ubuntu), openssl-devel (Fedora) "
                      "or openssl (Homebrew), or configure with -DRETICK_WITH_ENCRYPTION=OFF.")
endif()

retick_add_library(encryption)
target_link_libraries(retick_encryption PUBLIC retick::net PRIVATE OpenSSL::SSL)
target_compile_definitions(retick_encryption PUBLIC RETICK_WITH_ENCRYPTION)
