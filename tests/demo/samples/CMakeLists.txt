if(TARGET retick_scenes)
  retick_add_tests(retick_scenes)
endif()
