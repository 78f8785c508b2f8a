// The endings that more than one part of a session gives.
#pragma once

#include "protocol/names.hpp"

#include <retick/net/session_options.hpp>

namespace retick::detail {

[[nodiscard]] inline Ending match_finished(const MatchSettings& settings) {
    return {EndReason::finished, "the match finished on " + name_of(*settings.end_tick)};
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
