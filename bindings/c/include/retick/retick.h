// retick for C99, and for every language that can call it. docs/guide/c.md is its guide. The files in c/ are
// parts of this header, and the declarations for C# and Lua are made from them.
//
// A function returns RETICK_OK, RETICK_NONE where its comment says so, or a negative error. It writes its
// results only with RETICK_OK. A mistake, such as a null pointer, a wrong size, a stale entity or an
// object that was freed, is an error and never an abort.
//
// In every struct of options, zero stands for the default, and a null pointer to one for all the defaults.
// Set a first field called `size` to the struct's sizeof, since such a struct may grow. So may one that the
// library hands out by pointer.
//
// Text is UTF-8. Each object belongs to one thread at a time, and a call from a second one is an error.
// Objects may be freed in any order, and freeing null does nothing. A loop must end before its world is
// freed, or its session or replay moves on.
#ifndef RETICK_RETICK_H
#define RETICK_RETICK_H

// NOLINTBEGIN(modernize-deprecated-headers): this is C
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
// NOLINTEND(modernize-deprecated-headers)

#if !defined(RETICK_BUILDING_C_LIBRARY)
#define RETICK_API
#elif defined(_WIN32)
#define RETICK_API __declspec(dllexport)
#else
#define RETICK_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

// clang-format off
#include "c/errors.h"
#include "c/maths.h"
#include "c/types.h"
#include "c/world.h"
#include "c/snapshots.h"
#include "c/content.h"
#include "c/game.h"
#include "c/replays.h"
#include "c/transports.h"
#include "c/session.h"
#include "c/reports.h"
#include "c/view.h"
#include "c/bodies.h"
#include "c/physics.h"
#include "c/navigation.h"
// clang-format on

#ifdef __cplusplus
}
#endif

#endif
