# retick-samples. The scenes and the stage need no window, so that the tests can run them anywhere.

file(GLOB scenes CONFIGURE_DEPENDS scenes/*.cpp)
add_library(retick_scenes STATIC scene.cpp stage.cpp ${scenes})
retick_configure_target(retick_scenes)
target_include_directories(retick_scenes PUBLIC ..)
target_compile_definitions(retick_scenes PRIVATE RETICK_EXAMPLES="${PROJECT_SOURCE_DIR}/demo/examples")
target_link_libraries(retick_scenes PUBLIC retick::net PRIVATE retick::content retick::navigation)

if(TARGET retick_window)
  add_library(retick_samples_panels STATIC panels.cpp)
  retick_configure_target(retick_samples_panels)
  retick_skip_optimisation(retick_samples_panels)
  target_link_libraries(retick_samples_panels PUBLIC retick_scenes retick_window)

  retick_add_program(retick-samples main.cpp)
  retick_skip_optimisation(retick-samples)
  target_link_libraries(retick-samples PRIVATE retick_samples_panels)
endif()
