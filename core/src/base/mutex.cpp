#include <retick/core/detail/base/mutex.hpp>

#include <memory>
#include <mutex>
#include <new>

namespace retick::detail {
namespace {

std::mutex* mutex_in(std::byte* storage) {
    return std::launder(reinterpret_cast<std::mutex*>(storage));
}

} // namespace

Mutex::Mutex() noexcept {
    static_assert(sizeof(std::mutex) <= sizeof storage_ && alignof(std::mutex) <= alignof(Mutex));
    ::new (storage_.data()) std::mutex;
}

Mutex::~Mutex() {
    std::destroy_at(mutex_in(storage_.data()));
}

void Mutex::lock() {
    mutex_in(storage_.data())->lock();
}

void Mutex::unlock() {
    mutex_in(storage_.data())->unlock();
}

} // namespace retick::detail
