// The endings that more than one part of a session gives.
#pragma once

#include <retick/net/detail/names.hpp>
#include <retick/net/session_options.hpp>

namespace retick::detail {

[[nodiscard]] inline Ending match_finished(Tick end) {
    return {EndReason::finished, "the match finished on " + name_of(end)};
}

[[nodiscard]] inline Ending played_past_the_end(Tick end) {
    return {EndReason::desync,
            "desync: the host's step finished the match on " + name_of(end) + ", and the client's did not"};
}

[[nodiscard]] inline Ending missed_migration() {
    return {EndReason::timed_out, "the match has gone on without the client, under a new host"};
}

[[nodiscard]] inline Ending host_replaced_by(PeerId host) {
    return {EndReason::host_replaced, "the others have gone on with " + name_of(host) + " as their host"};
}

[[nodiscard]] inline Ending cut_off() {
    return {EndReason::cut_off,
            "too few of the other peers can be reached to go on: this peer's own connection may be down"};
}

[[nodiscard]] inline Ending lost_host_while_joining() {
    return {EndReason::cut_off,
            "the host was lost before this peer had the match, and no other peer has taken over"};
}

[[nodiscard]] inline Ending connection_closed() {
    return {EndReason::connection_lost, "the connection was closed"};
}

[[nodiscard]] inline Ending host_left() {
    return {EndReason::host_left, "the host ended the match"};
}

[[nodiscard]] inline Ending client_left() {
    return {EndReason::left, "the client left"};
}

[[nodiscard]] inline Ending silent_too_long(Side silent, Time timeout) {
    return {EndReason::timed_out, (silent == Side::host ? "the host was silent for "
                                                        : "the host heard nothing from the client for ") +
                                      name_of(timeout)};
}

} // namespace retick::detail
