// The immutable tables behind a schema, shared by all its worlds.
//
// A world's state is a row of counters and a set of columns: arrays with a fixed capacity and a live length.
// The layout says which columns there are, and which filters a change to a component can affect.
#pragma once

#include <retick/core/detail/ecs/schema_spec.hpp>
#include <retick/core/filter.hpp>

#include <atomic>
#include <optional>

namespace retick::detail {

/// A component's place in its schema. Pools and tags come first, then singletons, each in the order of their
/// names, so the order of registration leaves no trace.
enum class ComponentId : std::uint32_t {};
enum class ColumnId : std::size_t {}; // as wide as an address, so that a pool's three share one offset
enum class CounterId : std::uint32_t {};
enum class FilterId : std::uint32_t {};

template <class Id>
constexpr std::underlying_type_t<Id> number(Id id) {
    return static_cast<std::underlying_type_t<Id>>(id);
}

// State is marked S. The rest is derived from it, and is neither hashed nor saved.
inline constexpr ColumnId generations_column{0}; // S  uint32 for each index: its generation, and `dead_bit`
inline constexpr ColumnId free_column{1};        // S  uint32: the stack of indices that await reuse
inline constexpr ColumnId masks_column{2};       //    `mask_words` of uint32 for each index

/// uint32 for each index: its position in a packed pool, or a value with `absent_bit`. Empty in a pool by
/// entity.
constexpr ColumnId sparse_column(ComponentId pool) {
    return ColumnId{3 + std::size_t{3} * number(pool)};
}
/// S  Which entities are in a pool. If it is packed, a uint32 for each position: the index of the entity. If
/// it is by entity, a bit for each index, in uint64.
constexpr ColumnId entities_column(ComponentId pool) {
    return ColumnId{4 + std::size_t{3} * number(pool)};
}
/// S  A pool's value for each position, a singleton's one value, or a tag's bits as uint64. In a pool by
/// entity a position is an index, and only the values of its entities are state.
constexpr ColumnId values_column(ComponentId component) {
    return ColumnId{5 + std::size_t{3} * number(component)};
}

inline constexpr CounterId alive_counter{0};

inline constexpr std::uint32_t dead_bit = 0x8000'0000;
inline constexpr std::uint32_t last_generation = dead_bit - 1; // an index that dies with it is never reused
inline constexpr std::uint32_t absent_bit = 0x8000'0000;

/// A write marks a line dirty, a snapshot gives a page a version, and a hash is cached for each chunk. Each
/// holds a power of two of elements: as many as fit these sizes, and at least one. The chunk size is part of
/// the hash's definition.
inline constexpr std::size_t line_bytes = 64;
inline constexpr std::size_t page_bytes = 4096;
inline constexpr std::size_t chunk_bytes = 16384;

/// A singleton up to this size counts as changed at every snapshot, so a game may keep a reference to it.
inline constexpr std::size_t max_small_singleton = 1024;

constexpr std::uint32_t shift_to_fit(std::size_t bytes, std::size_t element_size) {
    return static_cast<std::uint32_t>(std::bit_width((bytes / element_size) | 1U)) - 1;
}

constexpr std::uint32_t blocks_for(std::uint32_t length, std::uint32_t shift) {
    return (length + (std::uint32_t{1} << shift) - 1) >> shift;
}

struct ColumnLayout {
    const TypeInfo* type = nullptr;
    std::uint32_t capacity = 0;
    std::uint32_t line_shift = 0;
    std::uint32_t page_shift = 0;
    std::uint32_t chunk_shift = 0;
    /// For a column with gaps: the bits that say which of its elements are live. Its length is a whole number
    /// of pages. A page with no live element is never read, and its version means nothing. An element's line
    /// is marked dirty when it comes or goes.
    std::optional<ColumnId> presence{};

    [[nodiscard]] std::size_t line_size() const { return std::size_t{type->size} << line_shift; }
    [[nodiscard]] std::size_t page_size() const { return std::size_t{type->size} << page_shift; }
    [[nodiscard]] std::size_t lines_per_page() const { return std::size_t{1} << (page_shift - line_shift); }
};

struct FilterLayout {
    std::uint64_t key = 0;
    ColumnId members{}; // uint64: a bit for each index that has a generation
    CounterId count{};
    CounterId front{}; // how many entities lie at the front of a group's pools; lags `count` inside a loop
    std::vector<ComponentId> included; // each list is in ascending order
    std::vector<ComponentId> excluded;
    std::vector<ComponentId> owned;
};

/// How a component is stored: its role, and for a pool its layout.
enum class Store : std::uint8_t { packed, by_entity, tag, singleton };

struct ComponentLayout {
    ComponentInfo info;
    Store store = Store::packed;
    bool is_owner = false; // it is a pool whose values have lists or a release hook
    std::uint64_t name_hash = 0;
    std::uint32_t capacity = 0;
    std::vector<FilterId> filters;  // those that name it
    std::vector<FilterId> anchored; // those whose first included component it is
};

/// A perfect hash table from component keys to ids: one probe finds the only candidate.
struct ComponentIndex {
    struct Slot {
        std::uint64_t key = 0;
        ComponentId id{};
    };

    std::uint64_t multiplier = 1;
    std::uint32_t shift = 63;
    std::vector<Slot> table;

    [[nodiscard]] std::size_t position(std::uint64_t key) const {
        return static_cast<std::size_t>((key * multiplier) >> shift);
    }
    /// If its key is another, its id still has columns.
    [[nodiscard]] const Slot& candidate(std::uint64_t key) const { return table[position(key)]; }
};

/// The arena of the lists. Only the elements that a handle covers are state.
struct ListColumns {
    ColumnId lines{};
    ColumnId used{};         // uint64 for each page
    ColumnId page_levels{};  // uint8 for each page
    ColumnId group_levels{}; // uint8 for each 64 pages
    ColumnId empty_runs{};   // the nodes of an EmptyPages tree
};

struct Layout {
    std::uint32_t max_entities = 0;
    std::uint32_t mask_words = 1;
    std::uint32_t counter_count = 0;
    bool has_release_hooks = false;
    bool has_small_pools = false;     // some pool can be full before the world is
    std::uint64_t components_key = 0; // equal in schemas that have the same components
    ComponentIndex index;
    std::vector<ComponentLayout> components;
    std::vector<FilterLayout> filters;
    std::vector<FilterId> unanchored; // the filters that include nothing
    std::vector<ColumnLayout> columns;
    std::optional<ListColumns> lists; // if any type has one
    std::uint32_t list_packing_size =
        0;                           // of the largest chunk of elements that has to be packed to be hashed
    std::vector<ComponentId> owners; // the pools whose values own something
    std::vector<ColumnId> small_singletons; // those of at most `max_small_singleton` bytes
    SchemaSpec spec;                        // what this was made from

    /// Worlds that can be copied into each other share a layout, so they number their snapshots here.
    mutable std::atomic<std::uint64_t> snapshot_count{0};

    [[nodiscard]] const ComponentLayout& operator[](ComponentId id) const { return components[number(id)]; }
    [[nodiscard]] const FilterLayout& operator[](FilterId id) const { return filters[number(id)]; }
    [[nodiscard]] const ColumnLayout& operator[](ColumnId id) const { return columns[number(id)]; }

    /// The column with a bit for each entity that has the component, if it is a tag or a pool by entity.
    [[nodiscard]] std::optional<ColumnId> bits_of(ComponentId id) const {
        return (*this)[id].store == Store::tag ? values_column(id) : (*this)[values_column(id)].presence;
    }

    /// The inverse of `values_column`.
    [[nodiscard]] std::optional<ComponentId> owner_of_values(ColumnId column) const {
        const ComponentId id{static_cast<std::uint32_t>(number(column) / 3 - 1)};
        return number(id) < components.size() && values_column(id) == column ? std::optional{id}
                                                                             : std::nullopt;
    }

    [[nodiscard]] ComponentId find(const ComponentInfo& component) const {
        const ComponentIndex::Slot& slot = index.candidate(component.key);
        if (slot.key != component.key) [[unlikely]] {
            fail_unknown(component);
        }
        return slot.id;
    }

    [[nodiscard]] const FilterLayout& find(FilterHandle handle) const {
        if (handle.index >= filters.size() || filters[handle.index].key != handle.key) [[unlikely]] {
            fail_unknown(handle);
        }
        return filters[handle.index];
    }

    [[noreturn]] void fail_unknown(const ComponentInfo& component) const;
    [[noreturn]] static void fail_unknown(FilterHandle handle);
};

} // namespace retick::detail
