if(TARGET retick_arena)
  retick_add_tests(retick_arena retick::snapshot)
endif()
