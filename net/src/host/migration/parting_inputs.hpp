// Keeps the commands of a player or a host that has left in order, through a change of host.
#pragma once

#include "host/clients/client_table.hpp"

namespace retick::detail {

/// A new host drops every entry from the first incomplete tick on, and the clients give theirs again. Players
/// who have left cannot, so the successors are sent those of their entries that may not be in that log.
void send_parting_inputs(const Match& match, PlayerSet slots, ClientTable& clients);
void send_parting_commands(CommandQueue waiting, ClientTable& clients);

/// On the new host: adds those that follow on from its log, unless their slot is one of `taken`.
void keep_parting_inputs(std::span<const message::PartingInput> entries, PlayerSet taken, InputLog& log);

} // namespace retick::detail
