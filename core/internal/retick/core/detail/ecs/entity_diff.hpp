// Finds the entities that were created or destroyed since a world was last looked at.
#pragma once

#include <retick/core/world.hpp>

namespace retick::detail {

/// Which entity has an index, if any.
struct IndexState {
    std::uint32_t index = 0;
    std::uint32_t generation = dead_bit; // as in the generations column

    /// The null handle if no entity has the index.
    [[nodiscard]] Entity entity() const {
        return (generation & dead_bit) == 0 ? Entity{index, generation} : Entity{};
    }
};

/// Remembers the state of every index, and compares worlds with that.
class EntityDiff {
public:
    /// The state in `world` of each index that differs from the remembered one, in ascending order. It
    /// remembers nothing new. The result is valid until the next call.
    [[nodiscard]] std::span<const IndexState> changes_in(const World& world);

    /// These two take an index below `index_count()`.
    [[nodiscard]] IndexState remembered(std::uint32_t index) const { return {index, generations_[index]}; }
    void remember(IndexState state) { generations_[state.index] = state.generation; }

    /// The most indices that any compared world had.
    [[nodiscard]] std::size_t index_count() const { return generations_.size(); }

private:
    std::vector<std::uint32_t> generations_;
    std::vector<IndexState> changes_;
};

/// A stable id counts as a handle, since it may be made from some.
enum class Handles : std::uint8_t { hashed, ignored };

/// A hash of a live entity's components and their values, but not of where its lists lie. It is not a
/// snapshot.
[[nodiscard]] std::uint64_t hash_entity(const World& world, Entity entity, Handles handles = Handles::hashed);

/// 0 if the live entity has none, or the schema has no stable ids.
[[nodiscard]] std::uint64_t stable_id_of(const World& world, Entity entity);

} // namespace retick::detail
