// A std::mutex that lets its owner be moved.
#pragma once

#include <mutex>

namespace retick::detail {

/// Nobody holds the mutex of an object that is being moved, so each object keeps its own.
class Mutex : public std::mutex {
public:
    Mutex() = default;
    Mutex(Mutex&& /*other*/) noexcept {}
    Mutex& operator=(Mutex&& /*other*/) noexcept { return *this; }
    ~Mutex() = default;
};

} // namespace retick::detail
