// Reads standard input or a pipe into memory, since a record reader needs to seek.
#pragma once

#include "io/byte_io.hpp"

#include <string>

namespace retick::inspect {

inline constexpr std::string_view standard_input = "-";

[[nodiscard]] bool is_stream(const std::string& name);

/// Stops as soon as the bytes are not a retick file, or pass `max_size`.
Result<detail::Bytes> read_stream(const std::string& name, std::size_t max_size);

} // namespace retick::inspect
