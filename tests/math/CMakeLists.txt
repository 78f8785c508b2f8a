retick_add_tests(math retick::snapshot)
