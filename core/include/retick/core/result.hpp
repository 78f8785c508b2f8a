// Errors that a game can expect, such as a bad file or a busy port, returned as values.
#pragma once

#include <retick/core/failure.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace retick {

/// The kind of an error, for code that reacts to it. Later versions may add kinds.
enum class ErrorCode : std::uint8_t {
    invalid_argument, ///< A setting or a text is malformed or out of range.
    not_found,        ///< A file, a host or a tick is not there.
    io,               ///< The operating system refused: a full disk, a busy port.
    foreign,          ///< The data is not of the expected format at all.
    unsupported,      ///< The data is of a newer version, or needs a feature that this build left out.
    truncated,        ///< The data ends early.
    corrupt,          ///< The data is damaged or contradicts itself.
    too_large,        ///< A limit or a capacity is exceeded.
    mismatch,         ///< The data is valid, but does not fit this schema, game or state.
};

struct Error {
    ErrorCode code;
    std::string message; ///< Names the cause, in words that can be shown to a player.
};

/// A value, or the error that kept it from being made. Reading the one that it does not hold is misuse.
template <class T = void>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const noexcept { return value_.has_value(); }

    T& operator*() & { return *checked(*this); }
    const T& operator*() const& { return *checked(*this); }
    T operator*() && { return std::move(*checked(*this)); }
    T* operator->() { return checked(*this); }
    const T* operator->() const { return checked(*this); }

    [[nodiscard]] const Error& error() const {
        detail::require(!value_, "error() was called on a result that holds a value");
        return error_;
    }

private:
    static auto* checked(auto& self) {
        if (!self.value_) {
            detail::fail("the value of a failed result was used: " + self.error_.message);
        }
        return &*self.value_;
    }

    std::optional<T> value_;
    Error error_{};
};

/// Success, or an error. `return {};` is success.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const noexcept { return !error_; }

    [[nodiscard]] const Error& error() const {
        detail::require(error_.has_value(), "error() was called on a result that succeeded");
        return *error_;
    }

private:
    std::optional<Error> error_;
};

} // namespace retick
