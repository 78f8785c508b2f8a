// Writes and reads the bits of an input packet's body, from the lowest bit of each byte up.
#pragma once

#include "protocol/wire_io.hpp"

#include <bit>

namespace retick::detail {

/// The bits that `BitWriter::number` takes.
constexpr std::size_t number_bits(std::uint64_t value) noexcept {
    return 2 * static_cast<std::size_t>(std::bit_width(value + 1)) - 1;
}

class BitWriter {
public:
    explicit BitWriter(WireWriter& out) noexcept : out_(out) {}

    /// The low `count` bits of `value`, at most 56.
    void bits(std::uint64_t value, unsigned count);
    void flag(bool value) { bits(value ? 1 : 0, 1); }
    /// An Exp-Golomb code: 0 takes one bit, 1 and 2 take three, and 3 to 6 take five. It is below 2^56.
    void number(std::uint64_t value);
    void signed_number(std::int64_t value) { number(zigzag(value)); }
    void bytes(std::span<const std::byte> values);
    /// Copies all that another writer has been given.
    void append(const BitWriter& other);
    /// Fills the last byte with zeros.
    void finish();

private:
    WireWriter& out_;
    std::uint64_t pending_ = 0;
    unsigned pending_count_ = 0;
};

/// Its errors are those of the `ByteReader`, and after one it reads only zeros.
class BitReader {
public:
    explicit BitReader(ByteReader& in) noexcept : in_(in) {}

    std::uint64_t bits(unsigned count);
    bool flag() { return bits(1) != 0; }
    /// A value above `max` is an error.
    std::uint64_t number(std::uint64_t max);
    std::int64_t signed_number(std::int64_t max) { return unzigzag(number(zigzag(max))); }
    void bytes(std::span<std::byte> values);

    [[nodiscard]] bool ok() const { return in_.ok(); }
    void refuse(const std::string& problem) { in_.refuse(problem); }

private:
    ByteReader& in_;
    std::uint64_t pending_ = 0;
    unsigned pending_count_ = 0;
};

} // namespace retick::detail
