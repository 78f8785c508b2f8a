retick_add_tests(retick::snapshot)
