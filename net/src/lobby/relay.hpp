// The host passes on the peers' messages and profiles.
#pragma once

#include "host/client_table.hpp"

namespace retick::detail {

Outcome relay(SessionContext& session, ClientTable& clients, ClientRecord& sender,
              const message::SetProfile& set);
Outcome relay(SessionContext& session, ClientTable& clients, ClientRecord& sender,
              const message::UserMessage& user);

/// Sends the host's own.
void send_own_messages(SessionContext& session, ClientTable& clients);

} // namespace retick::detail
