// The library's transports, shared with whatever uses them so that the game may free them in any order.
#pragma once

#include "handles.hpp"

#include <retick/net/transport.hpp>

namespace retick::c {

template <>
struct Object<retick_transport> {
    static constexpr const char* name = "the transport";

    std::shared_ptr<Transport> shared;
    std::string room_code{};
};

Time to_time(double seconds, const char* name);

} // namespace retick::c
