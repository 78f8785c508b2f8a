# Compiles xxHash into `target`. On x86-64 it adds an AVX2 build of it, to choose from at run time.
function(retick_add_xxhash target)
  # xxHash 0.8.1 reads its input through other types. Inlined by g++ for ARM, it hashed words not yet written.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-strict-aliasing>)
  retick_find_xxhash()
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:retick_dependency::xxhash>)

  # MinGW's g++ misaligns AVX values on the stack, and MSVC has no __builtin_cpu_supports.
  if(WIN32 OR CYGWIN)
    return()
  endif()
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_FLAGS -mavx2)
  check_cxx_source_compiles([[
    #ifndef __x86_64__
    #error
    #endif
    int main() { return __builtin_cpu_supports("avx2"); }
  ]] RETICK_HAS_X86_DISPATCH)
  if(NOT RETICK_HAS_X86_DISPATCH)
    return()
  endif()

  set(avx2 src/hash/x86/xxh3_avx2.cpp)
  target_sources(${target} PRIVATE ${avx2})
  target_compile_definitions(${target} PRIVATE RETICK_XXH3_X86)
  # Optimised in every build type: a debug build of a game hashes as often as a release does.
  set_source_files_properties(${avx2} PROPERTIES COMPILE_OPTIONS "-O2;-mavx2")
  set_source_files_properties(${avx2} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endfunction()
