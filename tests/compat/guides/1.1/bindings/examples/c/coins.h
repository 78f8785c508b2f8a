// Runners pick up coins. The folders beside this one hold the same game in C++, C# and Lua.
#ifndef COINS_H
#define COINS_H

#include <retick/retick.h>

/// Returns from the calling function, if this call fails.
#define TRY(call)                                                                                            \
    do {                                                                                                     \
        const retick_status status_ = (call);                                                                \
        if (status_ < 0) {                                                                                   \
            return status_;                                                                                  \
        }                                                                                                    \
    } while (0)

#ifdef __cplusplus
extern "C" {
#endif

/// The caller frees the starting world, which the game points to.
retick_status make_coins(retick_game* game, retick_world** world);

#ifdef __cplusplus
}
#endif

#endif
