// Each thread has a stack of open loops. A language that cannot be sure to end one leaves that to these.
#pragma once

#include "boundary.hpp"

namespace retick::c {

/// Ends the first loop over this world, and all inside it.
void end_loops_over(const World& world);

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
