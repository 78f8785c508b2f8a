// A client's side of what the host announces about a match: its own commands, a pause, and an early end.
#pragma once

#include "client/pacing.hpp"
#include "connection/connection.hpp"

namespace retick::detail {

Outcome take_host_commands(SessionContext& session, Connection& host, const message::HostCommands& batch);
void take_pause(SessionContext& session, const ClientPacing& pacing, const message::Pause& pause);
Outcome take_end_tick(SessionContext& session, const message::EndTick& end);

/// If this client's step has finished the match and the host's has not, the client is out of sync. It plays
/// on, so that a checksum shows it.
void overrule_false_finish(SessionContext& session, const InputChannel& host);

} // namespace retick::detail
