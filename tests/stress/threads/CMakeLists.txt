# The preset `threads` builds this folder alone, under ThreadSanitizer.
find_package(Threads REQUIRED)
retick_add_tests(net_test_game Threads::Threads)
