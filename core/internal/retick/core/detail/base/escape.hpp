// Makes bytes from a file or a peer safe to show.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace retick::detail {

/// Returns only printable ASCII, safe to put between double quotes. Other characters become `\uXXXX`, and a
/// byte that is not UTF-8 becomes `\xXX`.
[[nodiscard]] std::string escape(std::string_view bytes);

[[nodiscard]] inline std::string quote(std::string_view bytes) {
    return '"' + escape(bytes) + '"';
}

/// Returns valid UTF-8, in which each byte that was not has become `\xXX`.
[[nodiscard]] std::string escape_invalid_utf8(std::string_view bytes);

/// Returns valid UTF-8 that is no longer, and cannot steer a terminal or reorder the text around it. Control
/// characters, and bytes that are not UTF-8, become `?`.
[[nodiscard]] std::string printable(std::string_view bytes);

/// At most `size` bytes of the text. It is not cut inside a character.
[[nodiscard]] std::string_view first_bytes(std::string_view text, std::size_t size) noexcept;

/// As `escape`, but cuts a long text short with "...".
[[nodiscard]] std::string abbreviate(std::string_view bytes);

/// The lowest `digits` hexadecimal digits.
[[nodiscard]] std::string hex_digits(std::uint64_t value, std::size_t digits);

} // namespace retick::detail
