// The world's hash, as docs/guide/snapshots.md defines it. Replays store these values, so they may never
// change.
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/ecs/component_view.hpp>
#include <retick/core/detail/ecs/schema_layout.hpp>
#include <retick/core/detail/reflect/packing.hpp>
#include <retick/snapshot/detail/uncached_hash.hpp>
#include <retick/snapshot/hash.hpp>

#include <algorithm>

namespace retick {
namespace detail {
namespace {

std::uint64_t hash_words(std::span<const std::uint64_t> words) {
    return hash_bytes(std::as_bytes(words)).value;
}

class WorldHasher {
public:
    explicit WorldHasher(const World& world)
        : storage_(Access::snapshot(world, "hashing")), version_(storage_.begin_snapshot()) {}

    [[nodiscard]] std::uint64_t world() const {
        std::array<std::uint64_t, 3 + max_component_types> parts;
        std::size_t count = 0;
        parts[count++] = static_cast<std::uint64_t>(storage_.tick().value);
        parts[count++] = column(generations_column, storage_.length(generations_column));
        parts[count++] = column(free_column, storage_.length(free_column));
        storage_.for_each_live_column([&](ColumnId id) {
            if (const auto owner = storage_.layout().owner_of_values(id);
                owner && value_count(storage_, *owner) != 0) {
                parts[count++] = component(*owner);
            }
        });
        return hash_words({parts.data(), count});
    }

    [[nodiscard]] std::uint64_t component(ComponentId id) const {
        const std::array parts{storage_.layout()[id].name_hash,
                               column(entities_column(id), storage_.length(entities_column(id))),
                               column(values_column(id), value_count(storage_, id))};
        return hash_words(parts);
    }

private:
    /// Hashes the first `length` elements, and reuses the digest of each chunk that has not changed.
    [[nodiscard]] std::uint64_t column(ColumnId id, std::uint32_t length) const {
        const ColumnLayout& layout = storage_.layout()[id];
        const std::span<const PageVersion> pages = storage_.commit_dirty(id, version_);
        HashCache& cache = storage_.hash_cache(id);
        const std::uint32_t chunks = blocks_for(length, layout.chunk_shift);
        for (std::uint32_t i = 0; i < chunks; ++i) {
            const std::uint32_t first = i << layout.chunk_shift;
            const std::uint32_t limit = (i + 1) << layout.chunk_shift;
            const std::uint32_t last = std::min(limit, length);
            // Versions only grow, and a copy brings all of a chunk's pages, so the newest one identifies the
            // chunk.
            const PageVersion newest = *std::max_element(pages.data() + (first >> layout.page_shift),
                                                         pages.data() + blocks_for(last, layout.page_shift));
            if (std::min(limit, cache.length) != last || cache.page_versions[i] != newest) {
                cache.digests[i] = chunk(id, first, last - first);
                cache.page_versions[i] = newest;
            }
        }
        cache.length = length;
        return hash_words({cache.digests, chunks});
    }

    [[nodiscard]] std::uint64_t chunk(ColumnId id, std::size_t first, std::size_t count) const {
        const TypeInfo& type = *storage_.layout()[id].type;
        const auto values = storage_.bytes(id).subspan(first * type.size, count * type.size);
        return hash_bytes(packed_form(type, values, storage_.packing_buffer())).value;
    }

    const Storage& storage_;
    PageVersion version_;
};

} // namespace

Hash hash_component(const World& world, const TypeInfo& type) {
    const Layout& layout = Access::layout(world.schema());
    const auto known =
        std::find_if(layout.components.begin(), layout.components.end(),
                     [&](const ComponentLayout& other) { return other.info.type->name == type.name; });
    const Role role = known != layout.components.end() ? known->info.role : Role::pool;
    return {WorldHasher{world}.component(layout.find(make_component_info(type, role)))};
}

Hash uncached_hash(const World& world, std::vector<std::byte>& buffer) {
    const Storage& storage = Access::storage(world);
    std::uint64_t result = 0;
    const auto add_column = [&](ColumnId id, std::size_t length) {
        const TypeInfo& type = *storage.layout()[id].type;
        buffer.resize(std::max(buffer.size(), type.dense ? 0 : length * type.packed_size));
        const auto values = storage.bytes(id).first(length * type.size);
        result = mix(result, hash_bytes(packed_form(type, values, buffer)).value);
    };
    add_column(generations_column, storage.length(generations_column));
    add_column(free_column, storage.length(free_column));
    for (std::uint32_t i = 0; i < storage.layout().components.size(); ++i) {
        const ComponentId id{i};
        add_column(entities_column(id), storage.length(entities_column(id)));
        add_column(values_column(id), value_count(storage, id));
    }
    return {result};
}

} // namespace detail

Hash hash(const World& world) {
    return {detail::WorldHasher{world}.world()};
}

Hash schema_hash(const Schema& schema) {
    const detail::Layout& layout = detail::Access::layout(schema);
    std::vector<std::string> lines = detail::describe_groups(layout);
    for (const detail::ComponentLayout& component : layout.components) {
        const detail::TypeInfo& type = *component.info.type;
        lines.push_back((component.info.role == detail::Role::singleton ? "singleton " : "component ") +
                        signature(type));
    }
    std::sort(lines.begin(), lines.end());
    std::string text;
    for (const std::string& line : lines) {
        text.append(line).append("\n");
    }
    return hash_bytes(std::as_bytes(std::span{text.data(), text.size()}));
}

} // namespace retick
