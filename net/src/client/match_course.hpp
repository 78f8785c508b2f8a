// A client's side of what the host announces about a match: its own commands, and an early end.
#pragma once

#include "connection/connection.hpp"
#include "match/match.hpp"

namespace retick::detail {

Outcome take_host_commands(Match& match, Connection& host, const message::HostCommands& batch);
Outcome take_end_tick(Match& match, const message::EndTick& end);

/// If this client's step has finished the match and the host's has not, the client is out of sync. It plays
/// on, so that a checksum shows it.
void overrule_false_finish(Match& match, const InputChannel& host);

} // namespace retick::detail
