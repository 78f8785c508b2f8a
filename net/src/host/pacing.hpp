// When the host's match starts, and how fast it runs.
#pragma once

#include "host/client_table.hpp"

namespace retick::detail {

/// How long everyone waits before the first tick, or the first after a pause, so that all begin at the same
/// moment with its inputs relayed.
[[nodiscard]] Time start_delay(const SessionContext& session, const ClientTable& clients);

/// The host sets the pace, and slows down only for the player that is furthest behind. If late inputs are
/// replaced or delays adapt, it slows for nobody.
[[nodiscard]] AdvanceParams host_advance_params(const SessionContext& session, const ClientTable& clients);

} // namespace retick::detail
