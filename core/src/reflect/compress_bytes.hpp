// Drops padding and absent values in one pass, with the byte compression of AVX-512.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace retick::detail {

/// Values of at most 64 bytes, whose packed form is some of their bytes in the same order.
struct KeptBytes {
    std::uint64_t mask = 0; // a bit for each byte of a value
    std::size_t size = 0;   // of a value
};

/// Packs the values whose bits are set, or all if `bits` is empty, and returns the packed size. It touches no
/// other byte. It returns nothing if the processor lacks the instructions.
[[nodiscard]] std::optional<std::size_t> compress_bytes(KeptBytes kept, std::span<const std::byte> values,
                                                        std::span<const std::uint64_t> bits,
                                                        std::byte* packed);

} // namespace retick::detail
