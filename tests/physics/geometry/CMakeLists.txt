retick_add_tests(retick::physics)

find_package(box2d 2.4 CONFIG QUIET)
if(box2d_FOUND)
  target_sources(physics_geometry_tests PRIVATE beside_box2d.cpp)
  target_link_libraries(physics_geometry_tests PRIVATE box2d::box2d)
else()
  message(STATUS "The geometry is not compared with Box2D's: it needs libbox2d-dev")
endif()
