retick_add_tests(retick::snapshot file_fixtures)
