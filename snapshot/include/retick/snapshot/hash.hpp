// The hash by which two worlds are compared.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>
#include <string>

namespace retick {

struct Hash {
    std::uint64_t value = 0;

    friend constexpr bool operator==(Hash, Hash) = default;
};

/// Sixteen hexadecimal digits.
[[nodiscard]] std::string to_string(Hash hash);

template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, Hash hash) {
    return out << to_string(hash);
}

/// XXH3 of plain bytes, such as the assets that peers must have in common.
[[nodiscard]] Hash hash_bytes(std::span<const std::byte> bytes) noexcept;

} // namespace retick
