# The room server. Its rules do no I/O and need no library, so that tests and a fuzzer can link them.
add_library(retick_room_directory STATIC EXCLUDE_FROM_ALL directory.cpp)
retick_configure_target(retick_room_directory)
target_include_directories(retick_room_directory PUBLIC ..)
target_link_libraries(retick_room_directory PUBLIC retick::net retick_internal)
if(NOT RETICK_BUILD_ROOMS)
  return()
endif()

find_package(Boost 1.74 QUIET)
find_package(OpenSSL 3.0 QUIET)
find_package(Threads REQUIRED)
find_path(RETICK_CLI11_INCLUDE_DIR CLI/CLI.hpp)
if(NOT TARGET Boost::headers OR NOT TARGET OpenSSL::SSL OR NOT RETICK_CLI11_INCLUDE_DIR)
  message(FATAL_ERROR "retick-rooms needs Boost's headers, OpenSSL 3 and CLI11. On Debian and Ubuntu, install "
                      "libboost-dev, libssl-dev and libcli11-dev.")
endif()

retick_add_program(retick-rooms main.cpp relay_credentials.cpp server.cpp)
target_include_directories(retick-rooms SYSTEM PRIVATE "${RETICK_CLI11_INCLUDE_DIR}")
target_link_libraries(retick-rooms PRIVATE retick_room_directory Boost::headers OpenSSL::SSL Threads::Threads)
# Its time goes to system calls, and optimising Beast would triple the build's.
retick_skip_optimisation(retick-rooms)
if(RETICK_INSTALL)
  install(TARGETS retick-rooms)
endif()
