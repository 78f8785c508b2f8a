if(NOT TARGET retick_arena)
  return()
endif()
retick_add_tests(demo retick_arena retick::snapshot)
