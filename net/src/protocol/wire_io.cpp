#include "protocol/wire_io.hpp"

#include <retick/core/failure.hpp>

#include <algorithm>

namespace retick::detail {

void WireWriter::fixed(std::uint64_t value, std::size_t size) {
    require(size <= buffer_.size() - size_, "a message outgrew its packet");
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
    require(bytes.size() <= buffer_.size() - size_, "a message outgrew its packet");
    std::copy(bytes.begin(), bytes.end(), buffer_.data() + size_);
    size_ += bytes.size();
}

std::uint64_t WireReader::fixed(std::size_t size) noexcept {
    std::uint64_t value = 0;
    unsigned shift = 0;
    for (const std::byte byte : bytes(size)) {
        value |= std::to_integer<std::uint64_t>(byte) << shift;
        shift += 8;
    }
    return value;
}

std::uint64_t WireReader::varint(std::uint64_t max) noexcept {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        const std::uint64_t byte = fixed(1);
        expect(shift < 63 || byte <= 1);
        value |= (byte & 0x7FU) << shift;
        if (byte < 0x80 || !ok_) {
            break;
        }
    }
    expect(value <= max);
    return ok_ ? value : 0;
}

std::span<const std::byte> WireReader::bytes(std::size_t size) noexcept {
    expect(size <= rest_.size());
    const auto taken = rest_.first(ok_ ? size : 0);
    rest_ = rest_.subspan(taken.size());
    return taken;
}

void WireReader::expect(bool condition) noexcept {
    if (!condition) {
        ok_ = false;
        rest_ = {};
    }
}

} // namespace retick::detail
