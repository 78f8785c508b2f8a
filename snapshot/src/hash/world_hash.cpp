// The world's hash, as docs/reference/formats.md defines it. Replays store these values, so they may never
// change.
#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/ecs/component_view.hpp>
#include <retick/core/detail/ecs/schema_layout.hpp>
#include <retick/core/detail/lists/list_arena.hpp>
#include <retick/core/detail/reflect/nans.hpp>
#include <retick/core/detail/reflect/packing.hpp>
#include <retick/core/detail/storage/missed_writes.hpp>
#include <retick/core/profiler.hpp>
#include <retick/snapshot/detail/other_hashes.hpp>
#include <retick/snapshot/hash.hpp>

#include <algorithm>
#include <mutex>

namespace retick {
namespace detail {
namespace {

std::uint64_t hash_words(std::span<const std::uint64_t> words) {
    return hash_bytes(std::as_bytes(words)).value;
}

enum class Nans : std::uint8_t { alike, by_bits };

class WorldHasher {
public:
    explicit WorldHasher(const World& world, Nans nans = Nans::alike)
        : storage_(Access::snapshot(world, "hashing")), lock_(Access::snapshot_mutex(world)),
          version_(storage_.begin_snapshot()), nans_(nans) {}

    [[nodiscard]] std::uint64_t world() const {
        std::array<std::uint64_t, 3 + max_component_types> parts;
        std::size_t count = 0;
        parts[count++] = static_cast<std::uint64_t>(storage_.tick().value);
        parts[count++] = column(generations_column, storage_.length(generations_column));
        parts[count++] = column(free_column, storage_.length(free_column));
        storage_.for_each_live_column([&](ColumnId id) {
            if (const auto owner = storage_.layout().owner_of_values(id);
                owner &&
                state_length(storage_, *owner, storage_.layout().bits_of(*owner).value_or(id)) != 0) {
                parts[count++] = component(*owner);
            }
        });
        CheckCursor& cursor = storage_.hash_cursor();
        cursor.position = cursor.position < cache_hits_ ? cursor.position : 0;
        cursor.allowance = std::min<std::int64_t>(cursor.allowance, 0) + check_allowance(bytes_read_);
        return hash_words({parts.data(), count});
    }

    [[nodiscard]] std::uint64_t component(ComponentId id) const {
        const auto part = [&](ColumnId which) {
            const auto presence = storage_.layout()[which].presence;
            return presence ? column_with_gaps(which, storage_.bits(*presence))
                            : column(which, state_length(storage_, id, which));
        };
        const std::array parts{storage_.layout()[id].name_hash, part(entities_column(id)),
                               part(values_column(id))};
        return hash_words(parts);
    }

private:
    /// Takes each of the digests that the cache supplies. A few of them in turn are worked out again, to find
    /// a write that was missed.
    void check_if_due(ColumnId id, std::uint64_t cached, const auto& work_out) const {
        CheckCursor& cursor = storage_.hash_cursor();
        const bool is_list = storage_.layout().lists && id == storage_.layout().lists->lines;
        if (version_ == PageVersion::none || (!is_list && !storage_.layout().owner_of_values(id)) ||
            (!is_checking_ && (cache_hits_++ != cursor.position || cursor.allowance <= 0))) {
            return;
        }
        const bool is_nested = std::exchange(is_checking_, true);
        const std::size_t before = bytes_read_;
        if (work_out() != cached) {
            fail_missed_write(is_list ? "an element of a List" : name_of_value(storage_, id, std::nullopt));
        }
        if (!is_nested) {
            is_checking_ = false;
            ++cursor.position;
            cursor.allowance -= static_cast<std::int64_t>(std::exchange(bytes_read_, before) - before);
        }
    }

    [[nodiscard]] std::uint64_t hash_packed(const TypeInfo& type, std::span<const std::byte> packed) const {
        bytes_read_ += line_bytes + packed.size();
        return hash_bytes(nans_ == Nans::alike ? with_one_nan(type, packed, without_nans_) : packed).value;
    }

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
            } else {
                check_if_due(id, cache.digests[i], [&] { return chunk(id, first, last - first); });
            }
        }
        cache.length = length;
        return hash_words({cache.digests, chunks});
    }

    [[nodiscard]] std::uint64_t chunk(ColumnId id, std::size_t first, std::size_t count) const {
        const TypeInfo& type = *storage_.layout()[id].type;
        return chunk(type, storage_.bytes(id).subspan(first * type.size, count * type.size));
    }

    [[nodiscard]] std::uint64_t chunk(const TypeInfo& type, std::span<const std::byte> values) const {
        return with_lists(hash_packed(type, packed_form(type, values, storage_.packing_buffer())), type,
                          values);
    }

    /// Chains the chunks of each list in `values` on to `hash`. A list changes only through a reference to
    /// the value that holds it, so that value's version covers this part too.
    [[nodiscard]] std::uint64_t with_lists(std::uint64_t hash, const TypeInfo& type,
                                           std::span<const std::byte> values) const {
        for_each_list(type, values, [&](const TypeInfo& list, const std::byte* at) {
            const TypeInfo& element = *list.element;
            const std::size_t whole = std::size_t{element.size}
                                      << shift_to_fit(chunk_bytes, element.packed_size);
            auto rest = list_elements(storage_, list, handle_at(at));
            for (; rest.size() >= whole; rest = rest.subspan(whole)) {
                hash = hash_words(std::array{hash, whole_list_chunk(element, rest.first(whole))});
            }
            hash = rest.empty() ? hash : hash_words(std::array{hash, chunk(element, rest)});
        });
        return hash;
    }

    /// Elements are written when they come to a place, so the place and its newest version identify them.
    [[nodiscard]] std::uint64_t whole_list_chunk(const TypeInfo& element,
                                                 std::span<const std::byte> elements) const {
        const ColumnId arena = storage_.layout().lists->lines;
        const std::uint32_t entry_shift = storage_.layout()[arena].chunk_shift;
        HashCache& cache = storage_.hash_cache(arena);
        if (list_pages_.empty()) {
            list_pages_ = storage_.commit_dirty(arena, version_);
            const std::uint32_t entries =
                std::max(cache.length, blocks_for(storage_.length(arena), entry_shift));
            std::fill(cache.page_versions + std::exchange(cache.length, entries),
                      cache.page_versions + entries, PageVersion::none);
        }
        const auto offset = static_cast<std::size_t>(elements.data() - storage_.bytes(arena).data());
        const std::size_t entry = offset / list_line_bytes >> entry_shift;
        const PageVersion newest = *std::max_element(
            &list_pages_[offset / page_bytes], &list_pages_[(offset + elements.size() - 1) / page_bytes] + 1);
        if (cache.page_versions[entry] != newest) {
            cache.digests[entry] = chunk(element, elements);
            cache.page_versions[entry] = newest;
        } else {
            check_if_due(arena, cache.digests[entry], [&] { return chunk(element, elements); });
        }
        return cache.digests[entry];
    }

    /// Skips the chunks with no live value. A copy skips such pages too, so the newest version does not
    /// identify a chunk, and the cache holds that of each page: `none` for one with no live value.
    [[nodiscard]] std::uint64_t column_with_gaps(ColumnId id, std::span<const std::uint64_t> presence) const {
        const ColumnLayout& layout = storage_.layout()[id];
        const std::span<const PageVersion> pages = storage_.commit_dirty(id, version_);
        HashCache& cache = storage_.hash_cache(id);
        const std::uint32_t pages_per_chunk = 1U << (layout.chunk_shift - layout.page_shift);
        if (const std::uint32_t needed =
                blocks_for(storage_.length(id), layout.chunk_shift) * pages_per_chunk;
            cache.length < needed) {
            std::fill(cache.page_versions + cache.length, cache.page_versions + needed, PageVersion::none);
            cache.length = needed;
        }
        std::uint64_t result = 0;
        for_each_occupied_block(presence, layout.chunk_shift, [&](std::uint32_t i) {
            bool is_cached = true;
            for (std::uint32_t page = i * pages_per_chunk; page < (i + 1) * pages_per_chunk; ++page) {
                const PageVersion version =
                    BitBlock{presence, layout.page_shift, page}.any() ? pages[page] : PageVersion::none;
                is_cached = std::exchange(cache.page_versions[page], version) == version && is_cached;
            }
            const auto work_out = [&] {
                return chunk_with_gaps(id, i << layout.chunk_shift,
                                       BitBlock{presence, layout.chunk_shift, i}.words());
            };
            if (is_cached) {
                check_if_due(id, cache.digests[i], work_out);
            } else {
                cache.digests[i] = work_out();
            }
            result = hash_words(std::array{result, cache.digests[i]});
        });
        return result;
    }

    [[nodiscard]] std::uint64_t chunk_with_gaps(ColumnId id, std::size_t first,
                                                std::span<const std::uint64_t> presence) const {
        const TypeInfo& type = *storage_.layout()[id].type;
        if (std::all_of(presence.begin(), presence.end(),
                        [](std::uint64_t word) { return word == ~std::uint64_t{0}; })) {
            return chunk(id, first, presence.size() * 64);
        }
        const auto values = storage_.bytes(id).subspan(first * type.size);
        std::uint64_t hash = hash_packed(type, pack_where(type, values, presence, storage_.packing_buffer()));
        if (type.has_lists) {
            for_each_bit(presence, [&](std::size_t i) {
                hash = with_lists(hash, type, values.subspan(i * type.size, type.size));
            });
        }
        return hash;
    }

    const Storage& storage_;
    std::lock_guard<Mutex> lock_;
    PageVersion version_;
    Nans nans_;
    mutable std::vector<std::byte> without_nans_;
    mutable std::size_t bytes_read_ = 0;
    mutable std::uint32_t cache_hits_ = 0;
    mutable bool is_checking_ = false;
    mutable std::span<const PageVersion> list_pages_; // from when they are first needed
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

Hash hash_with_nan_bits(const World& world) {
    return {WorldHasher{world, Nans::by_bits}.world()};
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
        add_column(entities_column(id), state_length(storage, id, entities_column(id)));
        if (const ComponentLayout& component = storage.layout()[id]; component.store == Store::by_entity) {
            buffer.resize(
                std::max(buffer.size(), value_count(storage, id) * component.info.type->packed_size));
            result = mix(result, hash_bytes(pack_values(storage, id, buffer)).value);
        } else {
            add_column(values_column(id), state_length(storage, id, values_column(id)));
        }
        for_each_nested_list(storage, id, [&](const TypeInfo& list, ListHandle handle) {
            result = mix(result, hash_bytes(packed_elements(storage, list, handle, buffer)).value);
        });
    }
    return {result};
}

} // namespace detail

Hash hash(const World& world) {
    const detail::ProfiledZone zone{Zone::hash, "hash"};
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
