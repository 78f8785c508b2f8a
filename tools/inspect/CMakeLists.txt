find_package(CLI11 CONFIG QUIET)
find_package(nlohmann_json CONFIG QUIET)
if(NOT CLI11_FOUND OR NOT nlohmann_json_FOUND)
  message(NOTICE "retick-inspect is left out, as it needs both CLI11 and nlohmann-json. Install libcli11-dev and "
                 "nlohmann-json3-dev (Debian, Ubuntu), cli11-devel and json-devel (Fedora), or cli11 and "
                 "nlohmann-json (Homebrew, vcpkg). -DRETICK_BUILD_TOOLS=OFF silences this.")
  return()
endif()

# The commands are a library of their own, so that the fuzzers can call them.
add_library(retick_inspect_commands STATIC diff.cpp info_dump.cpp inspected_file.cpp printer.cpp)
retick_configure_target(retick_inspect_commands)
target_include_directories(retick_inspect_commands PUBLIC . "${PROJECT_SOURCE_DIR}/snapshot/src")
target_link_libraries(retick_inspect_commands PUBLIC retick::snapshot retick_internal PRIVATE nlohmann_json::nlohmann_json)

retick_add_program(retick-inspect arguments.cpp main.cpp stream_input.cpp)
target_link_libraries(retick-inspect PRIVATE retick_inspect_commands CLI11::CLI11)
retick_skip_optimisation(retick-inspect) # CLI11 is large and runs once; the work is in the library above

if(RETICK_INSTALL)
  if(BUILD_SHARED_LIBS AND UNIX)
    file(RELATIVE_PATH libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_target_properties(retick-inspect PROPERTIES
      INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${libraries}")
  endif()
  install(TARGETS retick-inspect)
endif()
