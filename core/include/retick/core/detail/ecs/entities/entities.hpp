// Which entities are alive: a generation for each index, and the stack of indices that await reuse.
#pragma once

#include <retick/core/detail/storage/storage.hpp>
#include <retick/core/entity.hpp>

namespace retick::detail {

using Generations = std::span<const std::uint32_t>;

inline Generations generations_of(const Storage& storage) {
    return storage.column<std::uint32_t>(generations_column).elements();
}

inline bool is_alive(Generations generations, Entity entity) {
    return entity.index < generations.size() && generations[entity.index] == entity.generation &&
           (entity.generation & dead_bit) == 0;
}

/// It takes the handle in parts. To keep it whole, g++ would move it through a vector register on the path
/// that succeeds.
[[noreturn]] void fail_stale(Generations generations, std::uint32_t index, std::uint32_t generation,
                             const char* operation);

inline void require_alive(Generations generations, Entity entity, const char* operation) {
    if (!is_alive(generations, entity)) [[unlikely]] {
        fail_stale(generations, entity.index, entity.generation, operation);
    }
}

/// Hands out handles, and takes them back. It knows nothing of components.
class Entities {
public:
    explicit Entities(Storage& storage);

    [[nodiscard]] Generations generations() const { return generations_.elements(); }
    /// How many indices have ever been handed out.
    [[nodiscard]] std::uint32_t index_count() const { return generations_.size(); }

    [[nodiscard]] bool has_room(std::size_t count) const {
        return count <= free_.size() || count - free_.size() <= capacity_ - index_count();
    }

    /// There must be room.
    Entity allocate() {
        ++*alive_count_;
        return free_.size() != 0 ? reuse(free_.pop()) : append();
    }
    void allocate(std::span<Entity> entities);

    /// Makes the handle of a live entity stale. Its index is not reused until it is freed.
    void kill(Entity entity) {
        generations_.edit(entity.index) = entity.generation | dead_bit;
        --*alive_count_;
    }
    void free_index(std::uint32_t index) {
        if (generations_[index] != (last_generation | dead_bit)) {
            free_.push(index);
        }
    }
    /// A stale handle is misuse, and so is one that is listed twice.
    void kill_and_free(std::span<const Entity> entities);

    /// For a world whose generations were loaded.
    void recount();

private:
    Entity reuse(std::uint32_t index) {
        std::uint32_t& generation = generations_.edit(index);
        generation = (generation & ~dead_bit) + 1;
        return {index, generation};
    }
    Entity append();

    Column<std::uint32_t> generations_;
    Column<std::uint32_t> free_;
    std::uint32_t* alive_count_;
    std::uint32_t capacity_;
};

} // namespace retick::detail
