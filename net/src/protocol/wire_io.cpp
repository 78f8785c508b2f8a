#include "protocol/wire_io.hpp"

#include <retick/core/failure.hpp>

#include <algorithm>

namespace retick::detail {

void WireWriter::fixed(std::uint64_t value, std::size_t size) {
    require(size <= buffer_.size() - size_, "a message is larger than max_message_size");
    for (std::size_t i = 0; i < size; ++i) {
        buffer_[size_++] = static_cast<std::byte>(value >> (8 * i));
    }
}

void WireWriter::varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) {
        fixed(value | 0x80U, 1);
    }
    fixed(value, 1);
}

void WireWriter::bytes(std::span<const std::byte> bytes) {
    require(bytes.size() <= buffer_.size() - size_, "a message is larger than max_message_size");
    std::copy(bytes.begin(), bytes.end(), buffer_.data() + size_);
    size_ += bytes.size();
}

std::uint64_t read_varint(ByteReader& in, std::uint64_t max) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; in.ok(); shift += 7) {
        const std::uint64_t byte = in.number<std::uint8_t>();
        if (shift == 63 && byte > 1) {
            in.refuse("has a number of more than 64 bits");
        }
        value |= (byte & 0x7FU) << shift;
        if (byte < 0x80) {
            break;
        }
    }
    if (value > max) {
        in.refuse("has the number " + std::to_string(value) + " where the limit is " + std::to_string(max));
    }
    return in.ok() ? value : 0;
}

} // namespace retick::detail
