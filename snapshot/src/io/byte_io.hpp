// Writes the little-endian numbers and length-prefixed strings that files are made of.
#pragma once

#include <retick/snapshot/detail/byte_reader.hpp>

#include <algorithm>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

namespace retick::detail {

using Bytes = std::vector<std::byte>;

inline std::string_view as_text(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline bool equal_bytes(ByteView a, ByteView b) {
    return as_text(a) == as_text(b);
}

/// Adds `size` zeros, and returns them.
inline std::span<std::byte> append_room(Bytes& out, std::size_t size) {
    out.resize(out.size() + size);
    return std::span{out}.last(size);
}

inline void append_bytes(Bytes& out, ByteView bytes) {
    // Not `insert`, in which g++ 12 at -O3 warns of an overflow that cannot happen.
    std::copy(bytes.begin(), bytes.end(), append_room(out, bytes.size()).begin());
}

/// The type is spelled out at each call, since it is part of the format.
template <class T>
void append_number(Bytes& out, auto value) {
    const auto number = static_cast<T>(value);
    std::memcpy(append_room(out, sizeof number).data(), &number, sizeof number);
}

inline void append_counted(Bytes& out, ByteView bytes) {
    append_number<std::uint32_t>(out, bytes.size());
    append_bytes(out, bytes);
}

inline void append_text(Bytes& out, std::string_view text) {
    append_counted(out, std::as_bytes(std::span{text.data(), text.size()}));
}

} // namespace retick::detail
