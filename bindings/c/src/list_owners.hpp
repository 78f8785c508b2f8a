// C++ cannot copy a list, but C and C# can, by assigning the value that holds it.
#pragma once

#include <retick/core/world.hpp>

namespace retick::c {

/// It is misuse unless each list of the world has one owner. It takes a step for each list.
void require_one_owner_for_each_list(const World& world);

} // namespace retick::c
