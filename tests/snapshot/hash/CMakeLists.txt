retick_add_tests(retick::snapshot retick_internal)
