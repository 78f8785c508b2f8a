#include "rollback/entity_tracker.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/snapshot/hash.hpp>

#include <algorithm>
#include <bit>

namespace retick::detail {
namespace {

std::uint64_t digest_value(const Storage& storage, ComponentId pool, std::uint32_t index) {
    const TypeInfo& type = *storage.layout()[pool].info.type;
    const std::size_t position = storage.column<std::uint32_t>(sparse_column(pool))[index];
    const auto packed = storage.packing_buffer().first(type.dense ? 0 : type.packed_size);
    const auto value = storage.bytes(values_column(pool)).subspan(position * type.size, type.size);
    if (type.dense) {
        return hash_bytes(value).value;
    }
    pack(type, value, packed);
    return hash_bytes(packed).value;
}

std::uint64_t digest_entity(const Storage& storage, std::uint32_t index) {
    const Layout& layout = storage.layout();
    const auto masks = storage.column<std::uint32_t>(masks_column);
    std::uint64_t digest = 0;
    for (std::uint32_t word = 0; word < layout.mask_words; ++word) {
        std::uint32_t bits = masks[index * layout.mask_words + word];
        for (digest = mix(digest, bits); bits != 0; bits &= bits - 1) {
            const ComponentId component{word * 32 + static_cast<std::uint32_t>(std::countr_zero(bits))};
            if (layout[component].info.role == Role::pool) {
                digest = mix(digest, digest_value(storage, component, index));
            }
        }
    }
    return digest;
}

bool is_alive(std::uint32_t generation) {
    return (generation & dead_bit) == 0;
}

} // namespace

EntityTracker::EntityTracker(const World& world) : steps_(world.tick()) {
    restart(world);
}

void EntityTracker::record(const World& world) {
    scan(world, steps_.push());
}

void EntityTracker::rewind(Tick tick) {
    for (Tick step = steps_.end() - 1; step >= tick; --step) {
        for (const Occupant& displaced : steps_[step]) {
            place(displaced);
        }
    }
    steps_.drop_from(tick);
}

void EntityTracker::restart(const World& world) {
    std::vector<Occupant> displaced;
    scan(world, displaced);
    steps_.restart(world.tick());
}

void EntityTracker::scan(const World& world, std::vector<Occupant>& displaced) {
    const Storage& storage = Access::storage(world);
    const auto column = storage.column<std::uint32_t>(generations_column);
    const std::size_t count = std::max<std::size_t>(column.size(), generations_.size());
    generations_.resize(count, dead_bit);
    births_.resize(count);
    is_touched_.resize(count);

    displaced.clear();
    constexpr std::uint32_t block = 64;
    for (std::uint32_t first = 0; first < count; first += block) {
        if (first + block <= column.size() &&
            std::equal(&column[first], &column[first] + block, &generations_[first])) {
            continue;
        }
        for (std::uint32_t index = first; index < first + block && index < count; ++index) {
            const std::uint32_t generation = index < column.size() ? column[index] : dead_bit;
            if (generation != generations_[index]) {
                displaced.push_back({index, generations_[index], births_[index]});
                place({index,
                       generation,
                       {world.tick(), is_alive(generation) ? digest_entity(storage, index) : 0}});
            }
        }
    }
}

void EntityTracker::place(const Occupant& occupant) {
    const std::uint32_t index = occupant.index;
    if (!is_touched_[index]) {
        is_touched_[index] = true;
        shown_.push_back({index, generations_[index], births_[index]});
    }
    generations_[index] = occupant.generation;
    births_[index] = occupant.birth;
}

void EntityTracker::publish() {
    vanished_.clear();
    appeared_.clear();
    replaced_.clear();
    for (const Occupant& shown : shown_) {
        const Entity before{shown.index, shown.generation};
        const Entity now{shown.index, generations_[shown.index]};
        is_touched_[shown.index] = false;
        if (before != now) {
            if (is_alive(before.generation)) {
                vanished_.push_back(before);
            }
            if (is_alive(now.generation)) {
                appeared_.push_back(now);
            }
        } else if (is_alive(now.generation) && shown.birth != births_[shown.index]) {
            replaced_.push_back(now);
        }
    }
    shown_.clear();
}

} // namespace retick::detail
