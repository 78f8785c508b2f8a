// A reference in C# can outlive its world, and nothing can tell. So the memory of the worlds that were last
// pointed into is not freed with them, but when others take their places.
#pragma once

#include <retick/core/world.hpp>

namespace retick::c {

void keep_memory_of(const World& world);

} // namespace retick::c
