# ThreadSanitizer cannot see into a prebuilt oneTBB, so these are apart from tests/stress/threads.
if(TARGET retick::tbb)
  find_package(TBB CONFIG REQUIRED)
  retick_add_tests(retick::tbb retick::snapshot TBB::tbb)
endif()
