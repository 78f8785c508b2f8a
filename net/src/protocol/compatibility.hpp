// Compares a client's game with the host's.
#pragma once

#include "protocol/messages.hpp"
#include "protocol/outcome.hpp"

#include <retick/net/game.hpp>

namespace retick::detail {

[[nodiscard]] GameSignature signature_of(const Game& game);
/// As many of this program's command structs as fit the message.
[[nodiscard]] message::CommandTypes own_command_types();

/// These fail on the first thing that differs.
Outcome compare_versions(const message::Hello& client, const std::string& host_version);
Outcome compare_games(const GameSignature& client, const GameSignature& host, bool worlds_may_differ);
Outcome compare_commands(const message::CommandTypes& client);

} // namespace retick::detail
