# The commands are a library of their own, so that the fuzzers can call them.
add_library(retick_inspect_commands STATIC diff.cpp info_dump.cpp inspected_file.cpp printer.cpp)
retick_configure_target(retick_inspect_commands)
target_include_directories(retick_inspect_commands PUBLIC . ../src)
target_link_libraries(retick_inspect_commands PUBLIC retick::snapshot)

retick_add_program(retick-inspect main.cpp)
target_link_libraries(retick-inspect PRIVATE retick_inspect_commands)

if(RETICK_INSTALL)
  if(BUILD_SHARED_LIBS AND UNIX)
    file(RELATIVE_PATH libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_target_properties(retick-inspect PROPERTIES
      INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${libraries}")
  endif()
  install(TARGETS retick-inspect)
endif()
