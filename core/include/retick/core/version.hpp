// The version of these headers. The build and the packages take theirs from here.
#pragma once

#define RETICK_VERSION_MAJOR 2 ///< Changes if code that was written for an earlier version may not build.
#define RETICK_VERSION_MINOR 0 ///< Changes with each addition. A game must then be compiled again.
#define RETICK_VERSION_PATCH 0 ///< Changes with each fix.

/// The version as one number, for `#if`: 1.2.3 is 10203.
#define RETICK_VERSION (RETICK_VERSION_MAJOR * 10000 + RETICK_VERSION_MINOR * 100 + RETICK_VERSION_PATCH)
