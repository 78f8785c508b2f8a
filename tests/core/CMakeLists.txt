retick_add_tests(core retick::core)
