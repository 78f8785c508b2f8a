if(TARGET retick::content)
  retick_add_tests(retick::content retick::net)
endif()
