// The library's transports, shared with whatever uses them so that the game may free them in any order.
#pragma once

#include "boundary.hpp"

#include <retick/net/transport.hpp>

struct retick_transport { // NOLINT(readability-identifier-naming): retick.h names it
    std::shared_ptr<retick::Transport> shared;
    std::string room_code{};
};

namespace retick::c {

Time to_time(double seconds, const char* name);

} // namespace retick::c
