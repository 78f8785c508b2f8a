// What follows from a match's settings.
#pragma once

#include <retick/net/session_options.hpp>

#include <algorithm>

namespace retick::detail {

/// With a number of ticks in place of each `automatic`.
[[nodiscard]] inline MatchSettings with_defaults(MatchSettings settings) {
    const auto ticks_in = [rate = std::clamp(settings.tick_rate, 1, max_tick_rate)](int milliseconds) {
        return (rate * milliseconds + 999) / 1000;
    };
    if (settings.prediction_window == automatic) {
        // At a low rate, an input also waits a good part of a tick for each packet.
        settings.prediction_window = std::max(ticks_in(200), 8);
    }
    if (settings.input_delay == automatic) {
        settings.input_delay = ticks_in(33);
    }
    return settings;
}

/// Whether the host may ever give a tick another input than its player did.
[[nodiscard]] inline bool may_replace_inputs(const MatchSettings& settings) noexcept {
    return settings.replace_late_inputs || (settings.prediction_window != 0 && settings.paced);
}

/// The silence that ends a connection while no match runs.
[[nodiscard]] inline Time lobby_timeout_of(const LocalOptions& options) noexcept {
    return std::max(options.timeout, options.lobby_timeout);
}

/// The players who are in the starting world already.
[[nodiscard]] inline PlayerSet resumed_players_of(const MatchSettings& settings,
                                                  const World& start) noexcept {
    return settings.resumed_players.empty() ? start.players() : settings.resumed_players;
}

} // namespace retick::detail
