# libretick holds its own copy of the C++ libraries, and exports only what retick.h declares.
if(BUILD_SHARED_LIBS)
  message(FATAL_ERROR "RETICK_BUILD_BINDINGS needs static C++ libraries. Turn BUILD_SHARED_LIBS off.")
endif()

file(GLOB sources CONFIGURE_DEPENDS c/src/*.cpp)
add_library(retick_c SHARED ${sources})
add_library(retick::c ALIAS retick_c)
retick_configure_target(retick_c)
retick_use_internal_headers(retick_c)
target_include_directories(retick_c PRIVATE ../net/src PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/c/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_options(retick_c INTERFACE $<$<COMPILE_LANG_AND_ID:C,GNU,Clang,AppleClang>:-ffp-contract=off>)
target_compile_definitions(retick_c PRIVATE RETICK_BUILDING_C_LIBRARY)
set_target_properties(retick_c PROPERTIES
  OUTPUT_NAME retick
  EXPORT_NAME c
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

# It turns misuse into an error code by unwinding, so here the libraries must clean up as that passes.
foreach(name core snapshot net physics navigation content webrtc)
  if(TARGET retick_${name})
    target_link_libraries(retick_c PRIVATE retick_${name})
    target_compile_options(retick_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fexceptions>)
  endif()
endforeach()

# A PrefabId is a field like any other, in a build that cannot load prefabs too.
target_include_directories(retick_c PRIVATE ../content/include)
target_compile_definitions(retick_c PRIVATE $<$<BOOL:${RETICK_WITH_CONTENT}>:RETICK_WITH_CONTENT>)

if(WIN32)
  set_target_properties(retick_c PROPERTIES PREFIX "")
  target_link_options(retick_c PRIVATE $<$<BOOL:${MINGW}>:-static>)
elseif(APPLE)
  target_link_options(retick_c PRIVATE "LINKER:-exported_symbol,_retick_*")
else()
  target_link_options(retick_c PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map")
endif()

# The Lua module is its sources, and the declarations that generate.py has made.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" lua/*.lua lua/retick/*.lua)
foreach(module IN LISTS modules)
  configure_file("${module}" "${PROJECT_BINARY_DIR}/${module}" COPYONLY)
endforeach()
