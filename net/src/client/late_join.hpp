// A client's side of a late join: it downloads the host's confirmed world, and simulates what it has missed.
#pragma once

#include "connection/connection.hpp"
#include "match/match.hpp"

namespace retick::detail {

/// Restarts the match from the state whose download is complete, and asks for the inputs that follow it.
/// Before the start, that is the starting world.
Outcome load_state(Match& match, Connection& host, std::size_t max_size, bool has_started);

[[nodiscard]] JoinProgress late_join_progress(const Match& match, const Connection& host) noexcept;

/// Whether the client is near enough to the host's tick to start playing.
[[nodiscard]] bool has_caught_up(const Match& match, const Connection& host) noexcept;

} // namespace retick::detail
