# A program of its own, since it replaces operator new.
retick_add_tests(memory net_rig)
target_sources(memory_tests PRIVATE counted_heap.cpp)
