// Compares a world's generations with remembered ones.
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/ecs/entity_diff.hpp>

#include <algorithm>

namespace retick::detail {

std::span<const IndexState> EntityDiff::changes_in(const World& world) {
    const auto actual = Access::storage(world).column<std::uint32_t>(generations_column);
    generations_.resize(std::max<std::size_t>(actual.size(), generations_.size()), dead_bit);
    changes_.clear();

    // Few indices change in a tick, so they are compared a batch at a time first.
    constexpr std::uint32_t batch = 64;
    for (std::uint32_t first = 0; first < index_count(); first += batch) {
        if (first + batch <= actual.size() &&
            std::equal(&actual[first], &actual[first] + batch, &generations_[first])) {
            continue;
        }
        for (std::uint32_t index = first; index < first + batch && index < index_count(); ++index) {
            const std::uint32_t generation = index < actual.size() ? actual[index] : dead_bit;
            if (generation != generations_[index]) {
                changes_.push_back({index, generation});
            }
        }
    }
    return changes_;
}

} // namespace retick::detail
