retick_add_tests(retick::snapshot retick_internal)
if(NOT MSVC)
  # The naive model is slow enough as it is.
  set_source_files_properties(model_test.cpp PROPERTIES COMPILE_OPTIONS -O1)
endif()
