// Saves and restores an EnTT registry in the fastest way that its API allows.
#pragma once

#include <retick/snapshot/hash.hpp>

#include <entt/entity/registry.hpp>

#include <algorithm>
#include <cstring>

namespace bench {

/// A save is a memcpy of each storage's entities and pages, into a buffer allocated beforehand. A restore
/// clears the storages and inserts in bulk. A hash is retick's own XXH3 of one buffer.
template <class... Components>
class EnttHistory {
public:
    EnttHistory(std::size_t slots, std::size_t max_entities) : slots_(slots) {
        constexpr std::size_t each =
            sizeof(entt::entity) + (... + (sizeof(entt::entity) + sizeof(Components)));
        for (Slot& slot : slots_) {
            slot.bytes.resize(max_entities * each + alignment * (1 + 2 * sizeof...(Components)));
        }
    }

    void save(std::int64_t tick, entt::registry& registry) {
        Slot& slot = slots_[slot_of(tick)];
        slot.size = 0;
        const auto& entities = registry.storage<entt::entity>();
        slot.entity_count = entities.size();
        slot.alive_count = entities.free_list();
        std::copy_n(entities.data(), entities.size(), take<entt::entity>(slot, slot.size, entities.size()));
        std::size_t* count = slot.counts.data();
        (save(registry.storage<Components>(), slot, *count++), ...);
    }

    void restore(std::int64_t tick, entt::registry& registry) {
        Slot& slot = slots_[slot_of(tick)];
        std::size_t offset = 0;
        (registry.storage<Components>().clear(), ...);
        auto& entities = registry.storage<entt::entity>();
        entities.clear();
        const entt::entity* saved = take<entt::entity>(slot, offset, slot.entity_count);
        for (const entt::entity entity : std::span{saved, slot.entity_count}) {
            entities.generate(entity);
        }
        entities.start_from(entt::entity{static_cast<entt::id_type>(slot.entity_count)});
        entities.free_list(slot.alive_count);
        const std::size_t* count = slot.counts.data();
        (restore(registry.storage<Components>(), slot, offset, *count++), ...);
    }

    [[nodiscard]] retick::Hash hash(std::int64_t tick) const {
        const Slot& slot = slots_[slot_of(tick)];
        return retick::hash_bytes({slot.bytes.data(), slot.size});
    }

private:
    static constexpr std::size_t alignment = 16;

    struct Slot {
        std::vector<std::byte> bytes;
        std::size_t size = 0;
        std::size_t entity_count = 0;
        std::size_t alive_count = 0;
        std::array<std::size_t, sizeof...(Components)> counts{};
    };

    [[nodiscard]] std::size_t slot_of(std::int64_t tick) const {
        return static_cast<std::size_t>(tick) % slots_.size();
    }

    template <class T>
    static T* take(Slot& slot, std::size_t& offset, std::size_t count) {
        const std::size_t size = (count * sizeof(T) + alignment - 1) / alignment * alignment;
        return reinterpret_cast<T*>(slot.bytes.data() + std::exchange(offset, offset + size));
    }

    template <class Storage, class T = typename Storage::element_type>
    static void save(const Storage& storage, Slot& slot, std::size_t& count) {
        constexpr std::size_t page_size = entt::component_traits<T>::page_size;
        count = storage.size();
        std::copy_n(storage.data(), count, take<entt::entity>(slot, slot.size, count));
        T* const values = take<T>(slot, slot.size, count);
        for (std::size_t first = 0; first < count; first += page_size) {
            std::memcpy(values + first, storage.raw()[first / page_size],
                        std::min(page_size, count - first) * sizeof(T));
        }
    }

    template <class Storage, class T = typename Storage::element_type>
    static void restore(Storage& storage, Slot& slot, std::size_t& offset, std::size_t count) {
        const entt::entity* entities = take<entt::entity>(slot, offset, count);
        storage.insert(entities, entities + count, take<const T>(slot, offset, count));
    }

    std::vector<Slot> slots_;
};

} // namespace bench
