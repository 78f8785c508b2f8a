// Credentials that coturn checks with its `static-auth-secret`, and that expire.
#pragma once

#include <chrono>
#include <string>

namespace retick::rooms {

/// A user and a password, with a space between. The user has `name` in it, so that coturn's quotas count each
/// peer apart.
[[nodiscard]] std::string relay_credentials(const std::string& secret, const std::string& name,
                                            std::chrono::seconds life);

} // namespace retick::rooms
