#include <retick/core/component_mask.hpp>
#include <retick/core/detail/ecs/schema_layout.hpp>
#include <retick/core/detail/lists/list_handle.hpp>
#include <retick/core/detail/reflect/packing.hpp>

#include <algorithm>
#include <utility>

namespace retick::detail {
namespace {

Error invalid_schema(std::string message) {
    return {ErrorCode::invalid_argument, std::move(message)};
}

std::string name_of(const Layout& layout, ComponentId id) {
    return std::string{layout[id].info.type->name};
}

bool lists(const std::vector<ComponentId>& ids, ComponentId id) {
    return std::binary_search(ids.begin(), ids.end(), id);
}

Result<> check_limits(const SchemaSpec& spec) {
    if (spec.max_entities == 0 || spec.max_entities > entity_limit) {
        return invalid_schema("max_entities is " + std::to_string(spec.max_entities) +
                              ", but must be from 1 to " + std::to_string(entity_limit));
    }
    if (constexpr std::uint64_t limit = std::uint64_t{max_list_lines} * list_line_bytes;
        spec.max_list_bytes > limit) {
        return invalid_schema("max_list_bytes is " + std::to_string(spec.max_list_bytes) +
                              ", and the limit is " + std::to_string(limit));
    }
    if (spec.components.size() > max_component_types) {
        return invalid_schema("it has " + std::to_string(spec.components.size()) +
                              " component types, and the limit is " + std::to_string(max_component_types));
    }
    return {};
}

Result<> check_names(std::span<const ComponentSpec> components) {
    for (std::size_t i = 0; i < components.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const ComponentInfo& a = components[j].info;
            const ComponentInfo& b = components[i].info;
            if (a.type->name != b.type->name && a.key != b.key) {
                continue;
            }
            if ((a.role == Role::singleton) != (b.role == Role::singleton)) {
                return invalid_schema(std::string{a.type->name} + " is both a component and a singleton");
            }
            return invalid_schema("two types have the same name: " + signature(*a.type) + " and " +
                                  signature(*b.type));
        }
    }
    return {};
}

/// Tries multipliers until no two keys share a slot, and doubles the table when that takes too long.
ComponentIndex make_index(std::span<const ComponentLayout> components) {
    ComponentIndex index;
    const auto place_all = [&] {
        std::vector<bool> taken(std::size_t{1} << (64 - index.shift));
        return std::all_of(components.begin(), components.end(), [&](const ComponentLayout& component) {
            auto slot = taken[index.position(component.info.key)];
            return !slot && (slot = true);
        });
    };
    for (std::uint64_t attempt = 1; !place_all(); ++attempt) {
        index.multiplier = mix(0, attempt) | 1U;
        index.shift -= attempt % 256 == 0 ? 1U : 0U;
    }
    index.table.resize(std::size_t{1} << (64 - index.shift));
    for (std::uint32_t id = 0; id < components.size(); ++id) {
        const std::uint64_t key = components[id].info.key;
        index.table[index.position(key)] = {key, ComponentId{id}};
    }
    return index;
}

ColumnId add_column(Layout& layout, const TypeInfo& type, std::uint32_t capacity) {
    layout.columns.push_back({.type = &type,
                              .capacity = capacity,
                              .line_shift = shift_to_fit(line_bytes, type.size),
                              .page_shift = shift_to_fit(page_bytes, type.size),
                              .chunk_shift = shift_to_fit(chunk_bytes, std::max(type.packed_size, 1U))});
    return ColumnId{layout.columns.size() - 1};
}

ColumnId add_index_column(Layout& layout, std::uint32_t capacity) {
    return add_column(layout, type_info_of<std::uint32_t>, capacity);
}

ColumnId add_bit_column(Layout& layout) {
    return add_column(layout, type_info_of<std::uint64_t>, blocks_for(layout.max_entities, 6));
}

Store store_of(const ComponentSpec& spec) {
    if (spec.info.role == Role::pool) {
        return spec.by_entity ? Store::by_entity : Store::packed;
    }
    return spec.info.role == Role::tag ? Store::tag : Store::singleton;
}

void add_component_columns(Layout& layout, const ComponentLayout& component) {
    const TypeInfo& type = *component.info.type;
    const bool is_packed = component.store == Store::packed;
    add_index_column(layout, is_packed ? layout.max_entities : 0);
    if (component.store == Store::by_entity) {
        const std::uint32_t page_shift = shift_to_fit(page_bytes, type.size);
        const std::uint32_t capacity = blocks_for(layout.max_entities, page_shift) << page_shift;
        const ColumnId presence = add_column(layout, type_info_of<std::uint64_t>, blocks_for(capacity, 6));
        add_column(layout, type, capacity);
        layout.columns.back().presence = presence;
    } else {
        add_index_column(layout, is_packed ? component.capacity : 0);
        component.store == Store::tag ? add_bit_column(layout) : add_column(layout, type, component.capacity);
    }
}

/// The columns are added in the order that layout.hpp's ids presume.
void add_components(Layout& layout, std::vector<ComponentSpec> specs) {
    const auto rank = [](const ComponentSpec& spec) {
        return std::pair{spec.info.role == Role::singleton, spec.info.type->name};
    };
    std::sort(specs.begin(), specs.end(), [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    const auto masked =
        std::count_if(specs.begin(), specs.end(), [&](const auto& spec) { return !rank(spec).first; });
    layout.mask_words = std::max(static_cast<std::uint32_t>(masked + 31) / 32, 1U);

    add_index_column(layout, layout.max_entities);
    add_index_column(layout, layout.max_entities);
    add_index_column(layout, layout.max_entities * layout.mask_words);
    for (const ComponentSpec& spec : specs) {
        const Store store = store_of(spec);
        const std::uint32_t capacity = store == Store::singleton ? 1
                                       : store == Store::packed ? std::min(spec.capacity, layout.max_entities)
                                                                : layout.max_entities;
        const ComponentId id{static_cast<std::uint32_t>(layout.components.size())};
        const bool has_hook = spec.info.release != nullptr;
        const bool is_owner = has_hook || (spec.info.type->has_lists && store != Store::singleton);
        if (is_owner) {
            layout.owners.push_back(id);
        }
        layout.components.push_back({.info = spec.info,
                                     .store = store,
                                     .is_owner = is_owner,
                                     .name_hash = hash_name(spec.info.type->name),
                                     .capacity = capacity});
        if (store == Store::singleton && spec.info.type->size <= max_small_singleton) {
            layout.small_singletons.push_back(values_column(id));
        }
        layout.has_release_hooks |= has_hook;
        layout.has_small_pools |= store == Store::packed && capacity < layout.max_entities;
        add_component_columns(layout, layout.components.back());
    }
    while (layout.columns.size() <= number(values_column(ComponentId{}))) {
        add_index_column(layout, 0); // for the id in the index's empty slots
    }
    layout.index = make_index(layout.components);
}

std::uint32_t list_packing_size_of(const TypeInfo& type) {
    std::uint32_t size = 0;
    if (const TypeInfo* element = type.element) {
        const bool is_packed = type.kind == TypeKind::list && !element->dense;
        size =
            std::max(list_packing_size_of(*element),
                     is_packed ? element->packed_size << shift_to_fit(chunk_bytes, element->packed_size) : 0);
    }
    for (const FieldInfo& field : type.fields) {
        size = std::max(size, list_packing_size_of(*field.type));
    }
    return size;
}

void add_list_arena(Layout& layout, std::uint64_t bytes) {
    static_assert(list_line_bytes == line_bytes && list_page_lines * list_line_bytes == page_bytes);
    const auto pages = static_cast<std::uint32_t>((bytes + page_bytes - 1) / page_bytes);
    layout.lists = {
        add_column(layout, type_info_of<std::array<std::uint8_t, list_line_bytes>>, pages * list_page_lines),
        add_column(layout, type_info_of<std::uint64_t>, pages),
        add_column(layout, type_info_of<std::uint8_t>, blocks_for(pages, 6) * 64),
        add_column(layout, type_info_of<std::uint8_t>, blocks_for(pages, 9) * 8),
        add_column(layout, type_info_of<std::array<std::uint32_t, 3>>,
                   2 * std::bit_ceil(blocks_for(pages, 6)))};
    // A whole chunk of elements is more than half of `chunk_bytes`, so no two start within one entry of the
    // cache.
    --layout.columns[number(layout.lists->lines)].chunk_shift;
    for (const ComponentLayout& component : layout.components) {
        layout.list_packing_size =
            std::max(layout.list_packing_size, list_packing_size_of(*component.info.type));
    }
}

std::vector<ComponentId> resolve(const Layout& layout, const std::vector<std::uint64_t>& keys) {
    std::vector<ComponentId> ids(keys.size());
    std::transform(keys.begin(), keys.end(), ids.begin(),
                   [&](std::uint64_t key) { return layout.index.candidate(key).id; });
    std::sort(ids.begin(), ids.end());
    return ids;
}

void add_filter(Layout& layout, const FilterSpec& spec) {
    const FilterId id{static_cast<std::uint32_t>(layout.filters.size())};
    layout.filters.push_back({.key = spec.key(),
                              .members = add_bit_column(layout),
                              .count = CounterId{layout.counter_count},
                              .front = CounterId{layout.counter_count + 1},
                              .included = resolve(layout, spec.included),
                              .excluded = resolve(layout, spec.excluded),
                              .owned = resolve(layout, spec.owned)});
    layout.counter_count += 2;

    const FilterLayout& filter = layout[id];
    for (const auto* components : {&filter.included, &filter.excluded}) {
        for (const ComponentId component : *components) {
            layout.components[number(component)].filters.push_back(id);
        }
    }
    auto& anchor =
        filter.included.empty() ? layout.unanchored : layout.components[number(filter.included[0])].anchored;
    anchor.push_back(id);
}

Result<> check_filters(const Layout& layout) {
    std::vector<const FilterLayout*> owners(layout.components.size());
    for (const FilterLayout& filter : layout.filters) {
        for (const ComponentId component : filter.excluded) {
            if (lists(filter.included, component)) {
                return invalid_schema(describe(layout, filter) + " both requires and excludes " +
                                      name_of(layout, component));
            }
        }
        for (const ComponentId pool : filter.owned) {
            if (const FilterLayout* owner = std::exchange(owners[number(pool)], &filter)) {
                return invalid_schema(describe(layout, *owner) + " and " + describe(layout, filter) +
                                      " both own " + name_of(layout, pool) +
                                      ". Make one a filter, or move the component into its with<>");
            }
        }
    }
    return {};
}

} // namespace

Result<std::shared_ptr<const Layout>> make_layout(const SchemaSpec& spec) {
    if (const auto checked = check_limits(spec); !checked) {
        return checked.error();
    }
    if (const auto checked = check_names(spec.components); !checked) {
        return checked.error();
    }
    auto layout = std::make_shared<Layout>();
    layout->max_entities = spec.max_entities;
    layout->counter_count = number(alive_counter) + 1;
    layout->spec = spec;
    add_components(*layout, spec.components);
    for (const ComponentLayout& component : layout->components) {
        layout->components_key = mix(layout->components_key, component.info.key);
    }
    for (const FilterSpec& filter : spec.filters) {
        add_filter(*layout, filter);
    }
    if (std::any_of(spec.components.begin(), spec.components.end(),
                    [](const ComponentSpec& component) { return component.info.type->has_lists; })) {
        add_list_arena(*layout, spec.max_list_bytes);
    }
    if (const auto checked = check_filters(*layout); !checked) {
        return checked.error();
    }
    return std::shared_ptr<const Layout>{std::move(layout)};
}

// Files and `schema_hash` hold a group's text, so it may never change.
std::string describe(const Layout& layout, const FilterLayout& filter) {
    const auto angled = [&](std::string text, const std::vector<ComponentId>& ids) {
        text += "<";
        for (const ComponentId id : ids) {
            text += (id == ids.front() ? "" : ", ") + name_of(layout, id);
        }
        return text + ">";
    };
    const bool is_group = !filter.owned.empty();
    std::vector<ComponentId> required = filter.included;
    std::erase_if(required, [&](ComponentId id) { return !is_group || lists(filter.owned, id); });

    std::string conditions = required.empty() ? "" : angled("with", required);
    if (!filter.excluded.empty()) {
        conditions += angled(conditions.empty() ? "without" : ", without", filter.excluded);
    }
    return (is_group ? angled("group", filter.owned) : angled("filter", filter.included)) + "(" + conditions +
           ")";
}

// Files and `schema_hash` hold this text too.
std::string describe_by_entity(std::string_view name) {
    return "by_entity<" + std::string{name} + ">";
}

Result<std::shared_ptr<const Layout>> with_pools_of(const Layout& layout,
                                                    std::span<const std::string> groups) {
    SchemaSpec spec = layout.spec;
    for (ComponentSpec& component : spec.components) {
        const std::string line = describe_by_entity(component.info.type->name);
        component.by_entity = std::find(groups.begin(), groups.end(), line) != groups.end() &&
                              !spec.has_group_that_owns(component.info);
    }
    return make_layout(spec);
}

std::vector<std::string> describe_groups(const Layout& layout) {
    std::vector<std::string> groups;
    for (const ComponentLayout& component : layout.components) {
        if (component.store == Store::by_entity) {
            groups.push_back(describe_by_entity(component.info.type->name));
        }
    }
    for (const FilterLayout& filter : layout.filters) {
        if (!filter.owned.empty()) {
            groups.push_back(describe(layout, filter));
        }
    }
    std::sort(groups.begin(), groups.end());
    return groups;
}

} // namespace retick::detail
