// Fits the peers into the slots of a new match.
#pragma once

#include "host/client_table.hpp"

namespace retick::detail {

/// A peer keeps its slots if the session's settings still have them all, and otherwise gets the lowest free
/// ones.
void reseat(SessionContext& session, ClientTable& clients);

} // namespace retick::detail
