# The heap is measured by glibc's own count.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(mallinfo2 malloc.h RETICK_HAS_MALLINFO2)
if(RETICK_HAS_MALLINFO2)
  retick_add_tests(net_harness net_internals)
endif()
