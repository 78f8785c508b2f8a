retick_add_tests(snapshot retick::snapshot)
