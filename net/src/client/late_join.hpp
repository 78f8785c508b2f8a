// A client's side of a late join: it downloads the host's confirmed world, and simulates what it has missed.
#pragma once

#include "connection/connection.hpp"
#include "session/session_context.hpp"

namespace retick::detail {

void request_state(const SessionContext& session, Connection& host);

/// Restarts the match from the state whose download is complete, and asks for the inputs that follow it.
/// Before the start, that is the starting world.
Outcome load_state(SessionContext& session, Connection& host, bool has_started);

[[nodiscard]] JoinProgress late_join_progress(const SessionContext& session, const Connection& host) noexcept;

/// Whether the client is near enough to the host's tick to start playing.
[[nodiscard]] bool has_caught_up(const SessionContext& session, const Connection& host) noexcept;

} // namespace retick::detail
