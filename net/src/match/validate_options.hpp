// Checks options before a session starts.
#pragma once

#include "protocol/limits.hpp"

#include <retick/core/result.hpp>
#include <retick/net/game.hpp>
#include <retick/net/session_options.hpp>

namespace retick::detail {

Result<> validate_input_delay(int ticks, const TickLimits& limits);
Result<> validate(MatchSettings settings);
Result<> validate(const PeerProfile& profile);
/// For a host's match.
Result<> validate(const MatchSettings& settings, const Game& game, bool has_players, bool can_migrate);
/// For the type of an input or a command, which `what` says.
Result<> validate_handles(const TypeInfo& type, const char* what, const MatchSettings& settings,
                          bool can_migrate);
/// `what` is the secret that this peer would send.
Result<> validate_secret(const char* what, const Transport& transport, const LocalOptions& options);
Result<> validate(const HostOptions& options, const Game& game);
Result<> validate(const JoinOptions& options);
Result<> validate(const Game& game, bool has_players);
Result<> validate_end_tick(const MatchSettings& settings, Tick start);

} // namespace retick::detail
