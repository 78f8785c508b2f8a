// Reads a server's URL and a room's code as people type and paste them.
#pragma once

#include <retick/core/result.hpp>

#include <string>
#include <string_view>

namespace retick::detail {

/// The URL that `typed` means.
Result<std::string> parse_rooms_url(std::string_view typed);
/// The code alone, from a text that may be a link or a sentence.
Result<std::string> parse_room_code(std::string_view typed);

} // namespace retick::detail
