// A WebSocket on libsoup.
#pragma once

#include "native/glib.hpp"
#include "platform.hpp"

namespace retick::detail {

/// It uses no proxy. A `wss` server's certificate must be valid for its name, by the system's authorities.
std::unique_ptr<WebSocket> open_soup_socket(GMainContext* context, const std::string& url);

} // namespace retick::detail
