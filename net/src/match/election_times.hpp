// How long each step of a host migration waits. Together they let the match go on within three seconds of a
// crash, and a little later if the first successor is lost too.
#pragma once

#include <retick/net/session_options.hpp>

#include <algorithm>

namespace retick::detail {

/// The silence after which a client looks for a new host.
[[nodiscard]] constexpr Time silence_of_a_lost_host(const LocalOptions& options) noexcept {
    return std::min(2 * options.interrupt_after, options.timeout / 2);
}

/// The same while no match runs, when the host may only be loading.
[[nodiscard]] constexpr Time silence_of_a_host_lost_in_the_lobby(const LocalOptions& options) noexcept {
    return std::min(2 * options.timeout,
                    std::max(options.lobby_timeout / 2, silence_of_a_lost_host(options)));
}

/// How long a host whose connection was closed has to answer on a new one.
[[nodiscard]] constexpr Time patience_with_a_closed_host(Time round_trip) noexcept {
    return std::chrono::milliseconds{100} + 3 * round_trip;
}

/// How long a successor has to answer, before the next is tried.
[[nodiscard]] constexpr Time patience_with_a_successor(Time round_trip) noexcept {
    return std::chrono::milliseconds{450} + 2 * round_trip;
}

/// From a `Decline` to the next `Follow`, and from one `Electing` to the next.
inline constexpr Time election_retry_interval = std::chrono::milliseconds{100};

/// A new host waits for the players who have yet to connect until this long after the last host fell silent,
inline constexpr Time longest_standstill = std::chrono::milliseconds{2500};
/// and at least for this long.
inline constexpr Time shortest_wait_for_players = std::chrono::milliseconds{400};

} // namespace retick::detail
