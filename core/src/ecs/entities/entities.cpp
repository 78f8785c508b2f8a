#include <retick/core/detail/ecs/entities/entities.hpp>
#include <retick/core/failure.hpp>

#include <algorithm>

namespace retick::detail {

void fail_stale(Generations generations, std::uint32_t index, std::uint32_t generation,
                const char* operation) {
    const Entity entity{index, generation};
    const std::string prefix = std::string{operation} + ": ";
    if (!entity) {
        fail(prefix + "the handle is null");
    }
    if (index < generations.size() && generation <= (generations[index] & ~dead_bit)) {
        fail(prefix + "stale handle: " + to_string(entity) + " was destroyed");
    }
    fail(prefix + "stale handle: " + to_string(entity) +
         " is from another world, or from ticks that were rolled back");
}

Entities::Entities(Storage& storage)
    : generations_(storage.column<std::uint32_t>(generations_column)),
      free_(storage.column<std::uint32_t>(free_column)), alive_count_(&storage.counter(alive_counter)),
      capacity_(storage.layout().max_entities) {}

Entity Entities::append() {
    generations_.push(1);
    return {index_count() - 1, 1};
}

void Entities::allocate(std::span<Entity> entities) {
    const auto count = static_cast<std::uint32_t>(entities.size());
    const std::span<const std::uint32_t> reused = free_.shrink(std::min(count, free_.size()));
    const auto rest = std::transform(reused.rbegin(), reused.rend(), entities.begin(),
                                     [this](std::uint32_t index) { return reuse(index); });
    std::generate(rest, entities.end(), [this] { return append(); });
    *alive_count_ += count;
}

void Entities::kill_and_free(std::span<const Entity> entities) {
    const Generations all = generations();
    std::uint32_t reusable = 0;
    for (const Entity entity : entities) {
        require_alive(all, entity, "destroy");
        generations_.edit(entity.index) = entity.generation | dead_bit;
        reusable += entity.generation != last_generation ? 1 : 0;
    }
    for (auto freed = free_.grow(reusable).begin(); const Entity entity : entities) {
        if (entity.generation != last_generation) {
            *freed++ = entity.index;
        }
    }
    *alive_count_ -= static_cast<std::uint32_t>(entities.size());
}

void Entities::recount() {
    const Generations all = generations();
    *alive_count_ = static_cast<std::uint32_t>(
        std::count_if(all.begin(), all.end(), [](std::uint32_t value) { return (value & dead_bit) == 0; }));
}

} // namespace retick::detail
