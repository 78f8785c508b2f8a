// A std::mutex that spares a game the time it takes to compile <mutex>, and lets its owner be moved.
#pragma once

#include <array>
#include <cstddef>

namespace retick::detail {

class Mutex {
public:
    Mutex() noexcept;
    /// Nobody holds the mutex of an object that is being moved, so each object keeps its own.
    Mutex(Mutex&& /*other*/) noexcept : Mutex() {}
    Mutex& operator=(Mutex&& /*other*/) noexcept { return *this; }
    ~Mutex();

    void lock();
    void unlock();

private:
    alignas(8) std::array<std::byte, 80> storage_;
};

} // namespace retick::detail
