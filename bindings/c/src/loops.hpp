// Each thread has a stack of open loops. A callback that fails need not end its own.
#pragma once

#include <cstddef>

namespace retick::c {

/// For the time of a callback. It ends the loops that are begun meanwhile.
class LoopScope {
public:
    LoopScope();
    LoopScope(const LoopScope&) = delete;
    LoopScope& operator=(const LoopScope&) = delete;
    ~LoopScope();

private:
    std::size_t outer_floor_;
};

} // namespace retick::c
