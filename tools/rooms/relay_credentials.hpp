// Credentials that coturn checks with its `static-auth-secret`, and that expire.
#pragma once

#include <chrono>
#include <string>

namespace retick::rooms {

/// A user and a password, with a space between. The user has the client's address in it, so that coturn's
/// `user-quota` counts all that one address asks for.
[[nodiscard]] std::string relay_credentials(const std::string& secret, std::string address,
                                            std::chrono::seconds life);

} // namespace retick::rooms
