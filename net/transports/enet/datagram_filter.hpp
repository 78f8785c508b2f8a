// Checks each datagram before ENet reads it, because ENet's own limits do not bound its memory.
#pragma once

#include <enet/enet.h>

#include <cstddef>

namespace retick::detail {

/// How far past the next expected message a reliable one may be. A later one is not acknowledged, so its
/// sender resends it. This is twice what fits in ENet's send window at full size.
inline constexpr int max_reliable_lead = 128;

struct FilteredDatagram {
    bool has_commands = false;
    bool opens_connection = false; ///< It asks for a connection that the host does not have yet.
};

/// Removes, from the datagram that `host` has just received, each command that retick never sends or that
/// ENet would have to buffer without bound. The other commands stay, since one of them may be the resend that
/// the rest are waiting for.
FilteredDatagram filter_datagram(ENetHost& host);

} // namespace retick::detail
