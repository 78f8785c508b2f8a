#include "protocol/bit_io.hpp"

namespace retick::detail {
namespace {

constexpr unsigned max_number_width = 56;

constexpr std::uint64_t low_bits(std::uint64_t value, unsigned count) noexcept {
    return value & ((std::uint64_t{1} << count) - 1);
}

} // namespace

void BitWriter::bits(std::uint64_t value, unsigned count) {
    pending_ |= low_bits(value, count) << pending_count_;
    pending_count_ += count;
    if (const unsigned whole = pending_count_ / 8; whole != 0) {
        out_.fixed(pending_, whole);
        pending_ >>= 8 * whole;
        pending_count_ %= 8;
    }
}

void BitWriter::number(std::uint64_t value) {
    const auto width = static_cast<unsigned>(std::bit_width(value + 1));
    bits(std::uint64_t{1} << (width - 1), width);
    bits(value + 1, width - 1);
}

void BitWriter::bytes(std::span<const std::byte> values) {
    for (const std::byte value : values) {
        bits(std::to_integer<std::uint64_t>(value), 8);
    }
}

void BitWriter::append(const BitWriter& other) {
    bytes(other.out_.written());
    bits(other.pending_, other.pending_count_);
}

void BitWriter::finish() {
    bits(0, (8 - pending_count_) % 8);
}

std::uint64_t BitReader::bits(unsigned count) {
    for (; pending_count_ < count; pending_count_ += 8) {
        pending_ |= std::uint64_t{in_.number<std::uint8_t>()} << pending_count_;
    }
    const std::uint64_t value = low_bits(pending_, count);
    pending_ >>= count;
    pending_count_ -= count;
    return ok() ? value : 0;
}

std::uint64_t BitReader::number(std::uint64_t max) {
    unsigned extra = 0;
    while (!flag()) {
        if (!ok() || ++extra == max_number_width) {
            refuse("has a number of more than 56 bits");
            return 0;
        }
    }
    const std::uint64_t value = (std::uint64_t{1} << extra | bits(extra)) - 1;
    if (value > max) {
        refuse("has the number " + std::to_string(value) + " where the limit is " + std::to_string(max));
    }
    return ok() ? value : 0;
}

void BitReader::bytes(std::span<std::byte> values) {
    for (std::byte& value : values) {
        value = static_cast<std::byte>(bits(8));
    }
}

} // namespace retick::detail
