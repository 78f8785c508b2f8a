// Writes and reads the numbers and byte strings that messages are made of.
#pragma once

#include <retick/net/transport.hpp>
#include <retick/snapshot/detail/byte_reader.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace retick::detail {

/// Maps numbers near zero, of either sign, to small unsigned ones.
constexpr std::uint64_t zigzag(std::int64_t value) noexcept {
    const auto doubled = static_cast<std::uint64_t>(value) << 1U;
    return value < 0 ? ~doubled : doubled;
}

constexpr std::int64_t unzigzag(std::uint64_t code) noexcept {
    return static_cast<std::int64_t>((code & 1U) != 0 ? ~(code >> 1U) : code >> 1U);
}

/// Builds one message. Writing more than fits is a bug in the caller.
class WireWriter {
public:
    /// The low `size` bytes of `value`, least significant first.
    void fixed(std::uint64_t value, std::size_t size);
    /// Seven bits a byte, least significant first.
    void varint(std::uint64_t value);
    void bytes(std::span<const std::byte> bytes);

    [[nodiscard]] std::span<const std::byte> written() const noexcept { return {buffer_.data(), size_}; }

private:
    std::array<std::byte, max_message_size> buffer_;
    std::size_t size_ = 0;
};

/// Reads what `WireWriter::varint` wrote. A value above `max` is an error.
std::uint64_t read_varint(ByteReader& in, std::uint64_t max);

} // namespace retick::detail
