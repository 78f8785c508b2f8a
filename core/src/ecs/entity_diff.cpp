// Compares a world's generations with remembered ones, and hashes single entities.
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/ecs/entity_diff.hpp>
#include <retick/core/detail/reflect/packing.hpp>

#include <algorithm>
#include <cstring>

namespace retick::detail {
namespace {

std::uint64_t mix_bytes(std::uint64_t hash, std::span<const std::byte> bytes) {
    std::uint64_t word = 0;
    for (; bytes.size() >= sizeof word; bytes = bytes.subspan(sizeof word)) {
        std::memcpy(&word, bytes.data(), sizeof word);
        hash = mix(hash, word);
    }
    word = 0;
    std::memcpy(&word, bytes.data(), bytes.size());
    return mix(hash, word);
}

std::uint64_t mix_value(std::uint64_t hash, const Storage& storage, ComponentId pool, std::uint32_t index) {
    const TypeInfo& type = *storage.layout()[pool].info.type;
    const std::size_t position = value_position(storage, pool, index);
    const auto value = storage.bytes(values_column(pool)).subspan(position * type.size, type.size);
    return mix_bytes(hash, packed_form(type, value, storage.packing_buffer()));
}

} // namespace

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

std::uint64_t hash_entity(const World& world, Entity entity) {
    const Storage& storage = Access::storage(world);
    const Layout& layout = storage.layout();
    const auto masks = storage.column<std::uint32_t>(masks_column);
    std::uint64_t hash = 0;
    for (std::uint32_t word = 0; word < layout.mask_words; ++word) {
        std::uint32_t bits = masks[entity.index * layout.mask_words + word];
        for (hash = mix(hash, bits); bits != 0; bits &= bits - 1) {
            const ComponentId component{word * 32 + static_cast<std::uint32_t>(std::countr_zero(bits))};
            if (layout[component].info.role == Role::pool) {
                hash = mix_value(hash, storage, component, entity.index);
            }
        }
    }
    return hash;
}

} // namespace retick::detail
