// The library's transports, shared with whatever uses them so that the game may free them in any order.
#pragma once

#include "handles.hpp"

#include <retick/net/transport.hpp>

#include <mutex>

namespace retick::c {

/// A transport shares one with those around it, their sessions and their simulated network. So a runtime's
/// finalizer may free any of them.
using SharedLock = std::shared_ptr<std::recursive_mutex>;

/// Holds the lock, and keeps it alive.
class Locked {
public:
    explicit Locked(SharedLock lock) : lock_(std::move(lock)), held_(*lock_) {}

private:
    SharedLock lock_;
    std::lock_guard<std::recursive_mutex> held_;
};

template <>
struct Object<retick_transport> {
    static constexpr const char* name = "the transport";

    std::shared_ptr<Transport> shared;
    SharedLock lock = std::make_shared<std::recursive_mutex>();
    std::string room_code{};
};

template <class Handle>
void free_locked(Handle* handle, void (*check)(const Object<Handle>&) = nullptr) {
    if (handle != nullptr) {
        const Locked locked{at(handle).lock};
        take_back(handle, check);
    }
}

Time to_time(double seconds, const char* name);

} // namespace retick::c
