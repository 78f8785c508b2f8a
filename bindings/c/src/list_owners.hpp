// C++ cannot copy a list, but C and C# can, by assigning the value that holds it.
#pragma once

#include <retick/core/world.hpp>

#include <unordered_map>

namespace retick::c {

/// The sizes that the game's own calls last gave to lists, by the first lines of their blocks.
using ListSizes = std::unordered_map<std::uint32_t, std::uint32_t>;

/// It is misuse unless each list of the world has one owner, and its size. It takes a step for each list.
void require_one_owner_for_each_list(const World& world, const ListSizes& sizes);

} // namespace retick::c
