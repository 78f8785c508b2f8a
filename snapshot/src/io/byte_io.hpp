// Reads and writes the little-endian numbers and counted texts of which files are made.
#pragma once

#include <retick/core/result.hpp>

#include <algorithm>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

namespace retick::detail {

using Bytes = std::vector<std::byte>;
using ByteView = std::span<const std::byte>;

template <class T>
T number_at(const std::byte* at) {
    T number{};
    std::memcpy(static_cast<void*>(&number), at, sizeof number);
    return number;
}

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

/// Reads untrusted bytes. It keeps the first fault, and from then on gives only zeros and empty views.
class ByteReader {
public:
    /// `subject` names the bytes in errors, as in "the schema".
    ByteReader(ByteView bytes, const char* subject) : rest_(bytes), subject_(subject) {}

    [[nodiscard]] bool ok() const { return !fault_; }

    /// `fault` continues a sentence that starts with the subject.
    void refuse(const std::string& fault, ErrorCode code = ErrorCode::corrupt) {
        if (ok()) {
            fault_ = Error{code, subject_ + (" " + fault)};
            rest_ = {};
        }
    }

    ByteView take(std::uint64_t size) {
        if (size > rest_.size()) {
            refuse("holds less than its counts say");
            return {};
        }
        const ByteView taken = rest_.first(static_cast<std::size_t>(size));
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

    template <class T>
    T number() {
        const ByteView bytes = take(sizeof(T));
        return bytes.empty() ? T{} : number_at<T>(bytes.data());
    }

    /// A 32-bit count of `what`, which is a `too_large` fault past `limit`.
    std::uint32_t count(std::uint64_t limit, const char* what) {
        const auto value = number<std::uint32_t>();
        if (value > limit) {
            refuse("has " + std::to_string(value) + " " + what + ", and the limit is " +
                       std::to_string(limit),
                   ErrorCode::too_large);
            return 0;
        }
        return value;
    }

    /// The first fault. Bytes that are left over are one.
    Result<> finish() {
        if (!rest_.empty()) {
            refuse("holds more than its counts say");
        }
        return ok() ? Result<>{} : *fault_;
    }

private:
    ByteView rest_;
    const char* subject_;
    std::optional<Error> fault_;
};

} // namespace retick::detail
