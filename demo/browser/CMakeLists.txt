# The arena as a page, in the build's folder `page`. It shares the drivers and the drawing of retick-demo.
if(NOT TARGET retick::webrtc)
  message(FATAL_ERROR "The page needs -DRETICK_WITH_WEBRTC=ON.")
endif()
set(page "${PROJECT_BINARY_DIR}/page")
set(CMAKE_EXE_LINKER_FLAGS "") # The toolchain's are for Node.js.

file(GLOB drawing CONFIGURE_DEPENDS ../program/drawing/*.cpp)
set(drivers driver.cpp lobby.cpp offline_driver.cpp output_files.cpp pilots.cpp player_words.cpp session_driver.cpp)
list(TRANSFORM drivers PREPEND ../program/drivers/)
retick_add_program(arena browser_canvas.cpp describe_match.cpp page.cpp ${drawing} ${drivers})
target_link_libraries(arena PRIVATE retick_arena retick::webrtc)
target_link_options(arena PRIVATE --bind "--js-library=${CMAKE_CURRENT_SOURCE_DIR}/canvas.js"
  -sMODULARIZE=1 -sEXPORT_NAME=loadArena -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH=1)
set_target_properties(arena PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${page}" LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/canvas.js")

file(GLOB files CONFIGURE_DEPENDS www/*)
foreach(file IN LISTS files)
  get_filename_component(name "${file}" NAME)
  configure_file("${file}" "${page}/${name}" COPYONLY)
endforeach()

retick_add_program(example-internet ../examples/internet.cpp)
target_link_libraries(example-internet PRIVATE retick::webrtc)
target_link_options(example-internet PRIVATE -sALLOW_MEMORY_GROWTH=1)
set_target_properties(example-internet PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${page}")
configure_file(../examples/internet.html "${page}/example-internet.html" COPYONLY)
