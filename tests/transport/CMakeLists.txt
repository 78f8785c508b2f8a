retick_add_tests(transport retick::net)
