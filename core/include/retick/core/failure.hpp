// What happens when a program misuses the library.
#pragma once

#include <cstdint>
#include <string_view>

namespace retick {

/// Receives the cause of a misuse, such as a stale handle. The program is aborted when the handler returns.
using FailureHandler = void (*)(std::string_view message);

/// Installs `handler` for the whole process and returns the one it replaces. Null restores the default,
/// which prints the message to standard error.
FailureHandler set_failure_handler(FailureHandler handler) noexcept;

namespace detail {

[[noreturn]] void fail(std::string_view message);

/// While it exists, a failure on this thread ends with `note`, which must last as long.
class FailureNote {
public:
    explicit FailureNote(std::string_view note) noexcept;
    FailureNote(const FailureNote&) = delete;
    FailureNote& operator=(const FailureNote&) = delete;
    ~FailureNote();

private:
    std::string_view outer_;
};

constexpr void require(bool condition, const char* message) {
    if (!condition) [[unlikely]] {
        fail(message);
    }
}

[[noreturn]] void fail_range(const char* name, std::int64_t value, std::int64_t low, std::int64_t high);

/// Both bounds are included. With no `high` there is no upper bound.
constexpr void require_in_range(const char* name, std::int64_t value, std::int64_t low,
                                std::int64_t high = INT64_MAX) {
    if (value < low || value > high) [[unlikely]] {
        fail_range(name, value, low, high);
    }
}

} // namespace detail
} // namespace retick
