// Checks options before a session starts.
#pragma once

#include "protocol/limits.hpp"

#include <retick/core/result.hpp>
#include <retick/net/game.hpp>
#include <retick/net/session_options.hpp>

namespace retick::detail {

Result<> validate_input_delay(int ticks, const TickLimits& limits);
Result<> validate(const MatchSettings& settings);
Result<> validate(const PeerProfile& profile);
/// For a host's match.
Result<> validate(const MatchSettings& settings, const Game& game, bool has_players);
Result<> validate(const HostOptions& options, const Game& game);
Result<> validate(const JoinOptions& options);
Result<> validate(const Game& game, bool has_players);
Result<> validate_end_tick(const MatchSettings& settings, Tick start);

} // namespace retick::detail
