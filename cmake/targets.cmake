# How retick's own targets are compiled. A game gets only the language standard, the headers, and the two options that
# the headers and the floats of a step need.

function(retick_configure_target target)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_compile_features(${target} PRIVATE cxx_std_20)
  # A unity build without optimisation has more sections than an ordinary Windows object file can hold.
  if(MSVC)
    target_compile_options(${target} PRIVATE /bigobj)
  elseif(MINGW)
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
  endif()
  if(NOT PROJECT_IS_TOP_LEVEL)
    return()
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 $<$<BOOL:${RETICK_WARNINGS_AS_ERRORS}>:/WX>)
  else()
    # Option structs are meant to be filled in part, by designated initialisers.
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast -Wnon-virtual-dtor
      -Woverloaded-virtual -Wimplicit-fallthrough -Wno-missing-field-initializers
      $<$<BOOL:${RETICK_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
    # g++ 12 sees overlapping copies in std::string's own operator+.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

# The headers that retick's libraries, tools and tests share. They are not installed, and a game never sees them.
add_library(retick_internal INTERFACE)
target_include_directories(retick_internal INTERFACE core/internal snapshot/internal net/internal)

function(retick_use_internal_headers target)
  target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:retick_internal,INTERFACE_INCLUDE_DIRECTORIES>)
endfunction()

# Makes retick::<name> from src/ and include/ of the current folder. Other arguments are folders of src/ to leave out.
function(retick_add_library name)
  set(target retick_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" src/*.cpp)
  foreach(folder IN LISTS ARGN)
    list(FILTER sources EXCLUDE REGEX "^src/${folder}/")
  endforeach()
  add_library(${target} ${sources})
  add_library(retick::${name} ALIAS ${target})
  retick_configure_target(${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_include_directories(${target} PRIVATE src)
  retick_use_internal_headers(${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET default
    WINDOWS_EXPORT_ALL_SYMBOLS ON)
  # RETICK_COMPONENT needs a conforming preprocessor. clang-cl has one and rejects the option, and a game may be
  # built by another compiler than retick was.
  target_compile_options(${target} PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/Zc:preprocessor>)
  # Compilers fuse a * b + c into one rounding where the processor can, so x86 and ARM would disagree.
  target_compile_options(${target} PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/fp:precise>
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang,IntelLLVM>:$<$<STREQUAL:${CMAKE_CXX_COMPILER_FRONTEND_VARIANT},MSVC>:/clang:>-ffp-contract=off>")
  if(MSVC)
    target_compile_options(${target} PRIVATE /GR-)
  else()
    target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Without this, position-independent code may not inline one of its own functions into another.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()

# For physics and navigation, which need no option and compute in pairs of integers.
function(retick_tune_optional_library target)
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT RETICK_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON) # only a game that links it compiles it
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # g++ would write a pair one by one and read it back as a vector, which stalls the processor.
    target_compile_options(${target} PRIVATE -fno-tree-vectorize -fno-math-errno --param=inline-unit-growth=200)
  endif()
endfunction()

# For tests and examples, which would take longer to optimise than to run. The libraries under them keep the
# build's optimisation.
function(retick_skip_optimisation target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -O0)
  endif()
  if(EMSCRIPTEN)
    target_link_options(${target} PRIVATE -O1) # from -O2, linking optimises the whole program again
  endif()
endfunction()

function(retick_add_program target)
  add_executable(${target} ${ARGN})
  retick_configure_target(${target})
endfunction()

function(retick_use_c99 target)
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
  target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=199309L)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow
    $<$<BOOL:${RETICK_WARNINGS_AS_ERRORS}>:-Werror>)
  target_link_libraries(${target} PUBLIC retick::c)
endfunction()

function(retick_add_c_program target)
  add_executable(${target} ${ARGN})
  retick_use_c99(${target})
endfunction()
