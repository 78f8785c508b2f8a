# retick as another project sees it: installed, packed, fetched and added. The cases are in cases.sh.

if(NOT UNIX OR CMAKE_CROSSCOMPILING OR CMAKE_CONFIGURATION_TYPES OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

function(add_package_test name case)
  add_test(NAME build.package.${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/cases.sh" ${case})
  set(environment
    "CXX=${CMAKE_CXX_COMPILER}" "BUILD_FLAGS=${CMAKE_CXX_FLAGS}" "BUILD=${PROJECT_BINARY_DIR}"
    "CMAKE_GENERATOR=${CMAKE_GENERATOR}" "VERSION=${PROJECT_VERSION}" "LIBDIR=${CMAKE_INSTALL_LIBDIR}" ${ARGN})
  set_tests_properties(build.package.${name} PROPERTIES ENVIRONMENT "${environment}" LABELS compiles SKIP_RETURN_CODE 77)
endfunction()

if(RETICK_INSTALL)
  add_package_test(AGameBuildsAgainstTheInstalledPackage installed)
  add_package_test(AGameBuildsAgainstTheUnpackedTarballByCMakeAndByPkgConfig tarball)
  add_package_test(TheDebDependsOnWhatAGameMustLink deb)
  add_package_test(AGameLinksStatically static_link)
  set_tests_properties(
    build.package.AGameLinksStatically
    build.package.AGameBuildsAgainstTheInstalledPackage
    build.package.AGameBuildsAgainstTheUnpackedTarballByCMakeAndByPkgConfig
    build.package.TheDebDependsOnWhatAGameMustLink
    PROPERTIES RESOURCE_LOCK install_manifest)
  if(TARGET retick::content AND RETICK_BUILD_DEMO)
    add_package_test(OnlyAGameThatAsksForContentNeedsItsLibraries with_content)
    set_tests_properties(build.package.OnlyAGameThatAsksForContentNeedsItsLibraries PROPERTIES RESOURCE_LOCK install_manifest)
  endif()
  if(TARGET retick::tbb)
    add_package_test(OnlyAGameThatAsksForTbbNeedsIt with_tbb)
    set_tests_properties(build.package.OnlyAGameThatAsksForTbbNeedsIt PROPERTIES RESOURCE_LOCK install_manifest)
  endif()
endif()
add_package_test(AnAddedFolderBuildsWithoutEnetAndZstd added_folder)
if(RETICK_WITH_ENET AND RETICK_WITH_ZSTD)
  add_package_test(FetchedSharedLibrariesUseTheParentsDependenciesAndCanBeMoved fetched
    "ENET=${RETICK_ENET_LIBRARY}" "ENET_INCLUDE=${RETICK_ENET_INCLUDE_DIR}"
    "XXHASH_INCLUDE=${RETICK_XXHASH_INCLUDE_DIR}"
    "ZSTD=${RETICK_ZSTD_LIBRARY}" "ZSTD_INCLUDE=${RETICK_ZSTD_INCLUDE_DIR}")
endif()
add_package_test(AnOldXxhashIsRefused old_xxhash "XXHASH_INCLUDE=${RETICK_XXHASH_INCLUDE_DIR}")
add_package_test(APlainWindowsBuildSuitsClangClAndLeavesOutPosixCode clang_cl)
add_package_test(ConfiguringNamesAMissingDependency missing_dependencies)
add_package_test(EachPublicHeaderCompilesAlone headers_alone)
add_package_test(NoPublicHeaderIncludesAThirdPartyOne no_third_party_includes)

# Each of these compiles all of retick again, so scripts/test leaves them to CI.
get_property(from_source DIRECTORY PROPERTY TESTS)
list(FILTER from_source INCLUDE REGEX "AnAddedFolder|FetchedSharedLibraries|EachPublicHeader")
set_property(TEST ${from_source} APPEND PROPERTY LABELS from_source)

# The cases compile this too. Here it gets the warnings and clang-tidy.
add_library(package_features OBJECT features.cpp)
retick_configure_target(package_features)
target_link_libraries(package_features PRIVATE retick::net)
if(TARGET retick::tbb)
  target_sources(package_features PRIVATE with_tbb/main.cpp)
  target_link_libraries(package_features PRIVATE retick::tbb)
  set_target_properties(package_features PROPERTIES UNITY_BUILD OFF)
endif()
