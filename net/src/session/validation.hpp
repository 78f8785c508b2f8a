// Checks options before a session starts, and one peer's game against another's.
#pragma once

#include "session/fault.hpp"
#include "wire/messages.hpp"

#include <retick/core/result.hpp>
#include <retick/net/game.hpp>
#include <retick/net/session_options.hpp>

namespace retick::detail {

Result<> validate_input_delay(int ticks);
Result<> validate(const MatchSettings& settings);
Result<> validate(const HostOptions& options, const Game& game);
Result<> validate(const JoinOptions& options);
Result<> validate(const Game& game, bool has_players);
Result<> validate_end_tick(const MatchSettings& settings, Tick start);

[[nodiscard]] Fingerprint fingerprint_of(const Game& game);

/// The first thing that differs, as the reason to refuse the joiner.
Fault compare_versions(const message::Hello& joiner, const std::string& host_version);
Fault compare_games(const Fingerprint& joiner, const Fingerprint& host);

} // namespace retick::detail
