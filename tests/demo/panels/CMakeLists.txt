if(TARGET retick_samples_panels)
  retick_add_tests(retick_samples_panels)
endif()
