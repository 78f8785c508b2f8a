#include <retick/core/detail/base/failure_hook.hpp>
#include <retick/core/failure.hpp>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

namespace retick {
namespace {

void print_failure(std::string_view message) {
    std::fprintf(stderr, "retick: %.*s\n", static_cast<int>(message.size()), message.data());
}

constinit std::atomic<FailureHandler> failure_handler{&print_failure};
constinit thread_local std::string_view failure_note;

} // namespace

FailureHandler set_failure_handler(FailureHandler handler) noexcept {
    return failure_handler.exchange(handler != nullptr ? handler : &print_failure);
}

detail::FailureNote::FailureNote(std::string_view note) noexcept
    : outer_(std::exchange(failure_note, note)) {}

detail::FailureNote::~FailureNote() {
    failure_note = outer_;
}

void detail::fail(std::string_view message) {
    FailureHook::run_all();
    failure_handler.load()(failure_note.empty() ? message
                                                : std::string{message} + '\n' + std::string{failure_note});
    std::abort();
}

void detail::fail_range(const char* name, std::int64_t value, std::int64_t low, std::int64_t high) {
    const std::string range = high == INT64_MAX
                                  ? "at least " + std::to_string(low)
                                  : "from " + std::to_string(low) + " to " + std::to_string(high);
    fail(std::string{name} + " is " + std::to_string(value) + ", but must be " + range);
}

} // namespace retick
