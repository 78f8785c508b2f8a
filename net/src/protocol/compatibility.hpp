// Compares a joiner's game with the host's.
#pragma once

#include "protocol/messages.hpp"
#include "protocol/outcome.hpp"

#include <retick/net/game.hpp>

namespace retick::detail {

[[nodiscard]] Fingerprint fingerprint_of(const Game& game);

/// The first thing that differs, as the reason to refuse the joiner.
Fault compare_versions(const message::Hello& joiner, const std::string& host_version);
Fault compare_games(const Fingerprint& joiner, const Fingerprint& host);

} // namespace retick::detail
