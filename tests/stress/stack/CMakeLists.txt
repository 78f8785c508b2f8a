find_package(Threads REQUIRED)
retick_add_tests(retick::net Threads::Threads)
