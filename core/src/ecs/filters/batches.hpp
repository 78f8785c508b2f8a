// Cuts the entities of a bulk change into batches.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace retick::detail {

/// Few enough that what one pass touches is still in the nearest cache for the next.
inline constexpr std::size_t batch_size = 256;

template <class T, class Function>
void in_batches(std::span<T> all, Function function) {
    for (std::size_t done = 0; done < all.size(); done += batch_size) {
        function(all.subspan(done, std::min(batch_size, all.size() - done)));
    }
}

} // namespace retick::detail
