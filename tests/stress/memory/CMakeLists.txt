# A program of its own, since it replaces operator new.
retick_add_tests(net_harness retick::navigation)
target_sources(stress_memory_tests PRIVATE counted_heap.cpp)
