retick_add_tests(docs retick::net)
