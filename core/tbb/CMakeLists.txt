find_package(TBB 2021 CONFIG QUIET)
if(NOT TARGET TBB::tbb)
  message(STATUS "retick::tbb is left out, as it needs oneTBB: libtbb-dev (Debian, Ubuntu), tbb-devel (Fedora) or tbb")
  return()
endif()

retick_add_library(tbb)
target_link_libraries(retick_tbb PUBLIC retick::core PRIVATE TBB::tbb)
