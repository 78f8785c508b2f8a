# Sets retick_version from the header, which is the one place that states it.

set(version_header "${CMAKE_CURRENT_LIST_DIR}/../core/include/retick/core/version.hpp")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${version_header}")
file(STRINGS "${version_header}" retick_version REGEX "^#define RETICK_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM retick_version REPLACE "^#define [A-Z_]+ ([0-9]+).*" "\\1")
list(JOIN retick_version . retick_version)
