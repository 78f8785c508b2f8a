// The host's side of a pause.
#pragma once

#include "host/client_table.hpp"

namespace retick::detail {

/// Pauses the match, or lets it go on, unless it does so already.
void set_paused(SessionContext& session, ClientTable& clients, bool paused);

/// Tells a client that comes into a started match whether that is paused, and where it ends.
void send_course_of_match(const SessionContext& session, ClientRecord& client);

} // namespace retick::detail
