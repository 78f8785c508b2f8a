// What happens when a program misuses the library.
#pragma once

#include <string_view>

namespace retick {

/// Is told the cause of a misuse, such as a stale handle. The program is aborted when the handler returns.
using FailureHandler = void (*)(std::string_view message);

/// Installs `handler` for the whole process and returns the one it replaces. Null brings back the default,
/// which prints the message to standard error.
FailureHandler set_failure_handler(FailureHandler handler) noexcept;

namespace detail {

[[noreturn]] void fail(std::string_view message);

constexpr void require(bool condition, const char* message) {
    if (!condition) [[unlikely]] {
        fail(message);
    }
}

} // namespace detail
} // namespace retick
