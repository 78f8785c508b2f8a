#include <retick/core/failure.hpp>

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace retick {
namespace {

void print_failure(std::string_view message) {
    std::fprintf(stderr, "retick: %.*s\n", static_cast<int>(message.size()), message.data());
}

constinit std::atomic<FailureHandler> failure_handler{&print_failure};

} // namespace

FailureHandler set_failure_handler(FailureHandler handler) noexcept {
    return failure_handler.exchange(handler != nullptr ? handler : &print_failure);
}

void detail::fail(std::string_view message) {
    failure_handler.load()(message);
    std::abort();
}

} // namespace retick
