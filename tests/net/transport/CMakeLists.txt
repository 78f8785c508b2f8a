retick_add_tests(retick::net)
