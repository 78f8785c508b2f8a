retick_add_tests(retick::core)
