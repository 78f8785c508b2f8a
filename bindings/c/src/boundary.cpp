#include "boundary.hpp"

#include "wording.hpp"

#include <retick/core/failure.hpp>
#include <retick/core/version.hpp>

#include <algorithm>
#include <chrono>

namespace retick::c {
namespace {

thread_local std::string last_error;

/// This library's copy of retick is its own, so the handler is too.
[[maybe_unused]] const FailureHandler default_handler =
    set_failure_handler([](std::string_view message) { misuse(without_cpp_names(message)); });

} // namespace

void misuse(std::string message) {
    throw Failure{RETICK_ERROR_MISUSE, std::move(message)};
}

void raise(const Error& error) {
    static_assert(RETICK_ERROR_INVALID_ARGUMENT - static_cast<int>(ErrorCode::mismatch) ==
                  RETICK_ERROR_MISMATCH);
    throw Failure{RETICK_ERROR_INVALID_ARGUMENT - static_cast<int>(error.code),
                  without_cpp_names(error.message)};
}

retick_status report_exception() noexcept {
    try {
        throw;
    } catch (Failure& failure) {
        last_error = std::move(failure.message);
        return failure.status;
    } catch (const std::bad_alloc&) {
        last_error = "out of memory";
        return RETICK_ERROR_OUT_OF_MEMORY;
    } catch (const std::exception& error) { // such as for a path that is not UTF-8
        last_error = error.what();
        return RETICK_ERROR_INVALID_ARGUMENT;
    } catch (...) {
        last_error = "a callback threw";
        return RETICK_ERROR_CALLBACK;
    }
}

void clear_error() noexcept {
    last_error.clear();
}

void check_callback(retick_status status, const char* name) {
    if (status != RETICK_OK) {
        throw Failure{RETICK_ERROR_CALLBACK, last_error.empty()
                                                 ? std::string{name} + " returned " + std::to_string(status)
                                                 : last_error};
    }
}

void check_options(const void* options, std::size_t known_size, const char* name) {
    constexpr std::size_t max_size = 1024;
    std::size_t size = 0;
    std::memcpy(&size, options, sizeof size);
    if (size < known_size || size > max_size) {
        misuse("the size of " + std::string{name} + " is " + std::to_string(size) +
               ", but must be its sizeof, " + std::to_string(known_size));
    }
    const auto newer = bytes_at(options, size, name).subspan(known_size);
    if (std::any_of(newer.begin(), newer.end(), [](std::byte byte) { return byte != std::byte{0}; })) {
        raise({ErrorCode::unsupported, "a field of " + std::string{name} + " needs a newer retick"});
    }
}

} // namespace retick::c

const char* retick_error() {
    return retick::c::last_error.c_str();
}

retick_status retick_fail(const char* message) {
    return retick::c::guarded([&] {
        throw retick::c::Failure{RETICK_ERROR_CALLBACK, message != nullptr ? message : ""};
    });
}

int32_t retick_version() {
    return RETICK_VERSION;
}

double retick_now() {
    return std::chrono::duration<double>{std::chrono::steady_clock::now().time_since_epoch()}.count();
}
