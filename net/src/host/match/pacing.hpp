// When the host's match starts and pauses, and how fast it runs.
#pragma once

#include "host/clients/client_table.hpp"

namespace retick::detail {

/// How long everyone waits before the first tick, or the first after a pause, so that all begin at the same
/// moment with its inputs relayed.
[[nodiscard]] Time start_delay(const MatchSettings& settings, const ClientTable& clients);

/// No client can have confirmed this tick. It is also as far ahead as the clients will be when they hear of
/// it, so that only one with a bad link has to go back.
[[nodiscard]] Tick tick_to_pause_on(const Match& match, const ClientTable& clients);

/// The host sets the pace, and slows down only for the player that is furthest behind. If late inputs are
/// replaced or delays adapt, it slows for nobody.
[[nodiscard]] AdvanceParams host_advance_params(const Match& match, const ClientTable& clients, Time now);

} // namespace retick::detail
