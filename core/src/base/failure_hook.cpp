#include <retick/core/detail/base/failure_hook.hpp>

#include <mutex>
#include <utility>

namespace retick::detail {
namespace {

std::mutex hooks_mutex;
FailureHook* first_hook = nullptr;
constinit thread_local bool is_running_hooks = false;

} // namespace

FailureHook::FailureHook(std::function<void()> function) : function_(std::move(function)) {
    const std::lock_guard lock{hooks_mutex};
    next_ = std::exchange(first_hook, this);
}

FailureHook::~FailureHook() {
    const std::lock_guard lock{hooks_mutex};
    FailureHook** link = &first_hook;
    while (*link != this) {
        link = &(*link)->next_;
    }
    *link = next_;
}

void FailureHook::run_all() {
    if (std::exchange(is_running_hooks, true)) {
        return; // one of them has failed too
    }
    const std::lock_guard lock{hooks_mutex};
    for (const FailureHook* hook = first_hook; hook != nullptr; hook = hook->next_) {
        hook->function_();
    }
    is_running_hooks = false;
}

} // namespace retick::detail
