// Serves a directory over WebSocket, on one thread.
#pragma once

#include "rooms/directory.hpp"

namespace retick::rooms {

struct ServerOptions {
    std::string address = "127.0.0.1";
    std::uint16_t port = 0;
    std::string certificate_file{}; ///< With one, it speaks TLS.
    std::string key_file{};
};

/// Prints its URL, and returns on SIGINT or SIGTERM. It throws if it cannot start.
void serve(Directory& directory, const ServerOptions& options);

} // namespace retick::rooms
