retick_add_tests(files retick::net)
