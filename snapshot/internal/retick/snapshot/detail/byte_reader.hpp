// Reads little-endian numbers and byte strings from a file or a network message.
#pragma once

#include <retick/core/result.hpp>

#include <cstddef>
#include <cstring>
#include <span>

namespace retick::detail {

using ByteView = std::span<const std::byte>;

template <class T>
T number_at(const std::byte* at) {
    T number{};
    std::memcpy(static_cast<void*>(&number), at, sizeof number);
    return number;
}

/// Reads untrusted bytes. After the first error it gives only zeros and empty views, so a caller can read a
/// whole structure and check once.
class ByteReader {
public:
    /// `subject` names the bytes in errors, as in "the schema".
    ByteReader(ByteView bytes, const char* subject) : rest_(bytes), subject_(subject) {}

    [[nodiscard]] bool ok() const { return !error_; }
    [[nodiscard]] std::size_t remaining() const { return rest_.size(); }

    /// Fails, unless it has failed already. `problem` continues a sentence that starts with the subject.
    void refuse(const std::string& problem, ErrorCode code = ErrorCode::corrupt) {
        if (ok()) {
            error_ = Error{code, subject_ + (" " + problem)};
            rest_ = {};
        }
    }

    ByteView take(std::uint64_t size) {
        if (size > rest_.size()) {
            refuse("is truncated: " + std::to_string(size) + " bytes needed, " +
                   std::to_string(rest_.size()) + " remain");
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

    /// Reads a 32-bit count of `what`. A count above `limit` is a `too_large` error.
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

    /// The first error, if any. Bytes that are left over are an error too.
    Result<> finish() {
        if (!rest_.empty()) {
            refuse("has " + std::to_string(rest_.size()) + " extra bytes at its end");
        }
        return ok() ? Result<>{} : *error_;
    }

private:
    ByteView rest_;
    const char* subject_;
    std::optional<Error> error_;
};

} // namespace retick::detail
