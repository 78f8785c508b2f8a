#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/ecs/schema_layout.hpp>
#include <retick/core/schema.hpp>

#include <algorithm>
#include <numeric>

namespace retick {
namespace {

void insert_once(std::vector<std::uint64_t>& keys, std::uint64_t key) {
    if (std::find(keys.begin(), keys.end(), key) == keys.end()) {
        keys.push_back(key);
    }
}

} // namespace

bool detail::SchemaSpec::has_group_that_owns(const ComponentInfo& component) const {
    return std::any_of(filters.begin(), filters.end(), [&](const FilterSpec& filter) {
        return std::find(filter.owned.begin(), filter.owned.end(), component.key) != filter.owned.end();
    });
}

std::uint64_t detail::FilterSpec::key() const {
    const auto sum = [](const std::vector<std::uint64_t>& keys) {
        return std::accumulate(keys.begin(), keys.end(), std::uint64_t{0});
    };
    return FilterKey{sum(included), sum(excluded), sum(owned)}.value();
}

Schema::Schema(std::shared_ptr<const detail::Layout> layout) noexcept : layout_(std::move(layout)) {}

detail::FilterHandle Schema::find_filter(std::uint64_t included, std::uint64_t excluded) const {
    const std::uint64_t key = detail::FilterKey{included, excluded, 0}.value();
    const auto found = std::find_if(layout_->filters.begin(), layout_->filters.end(),
                                    [key](const detail::FilterLayout& each) { return each.key == key; });
    detail::require(found != layout_->filters.end(),
                    "Schema::filter was asked for a filter that the schema lacks. Declare it with "
                    "SchemaBuilder::filter, or for a library "
                    "call its function, such as register_navigation");
    return {static_cast<std::uint32_t>(found - layout_->filters.begin()), key};
}

void Schema::insert(ComponentMask& mask, detail::ComponentId component) noexcept {
    mask.words_[number(component) / 32] |= 1U << (number(component) % 32);
}

std::vector<std::string_view> Schema::names(const ComponentMask& mask) const {
    std::vector<std::string_view> result;
    for (std::size_t id = 0; id < layout_->components.size(); ++id) {
        if ((mask.words_[id / 32] >> (id % 32) & 1U) != 0) {
            result.push_back(layout_->components[id].info.type->name);
        }
    }
    return result;
}

Schema SchemaBuilder::build(const SchemaOptions& options) const {
    detail::SchemaSpec spec = spec_;
    spec.max_entities = options.max_entities.value_or(detail::default_max_entities);
    spec.max_list_bytes = options.max_list_bytes.value_or(detail::default_max_list_bytes);
    spec.has_default_max_entities = !options.max_entities;
    spec.has_default_max_list_bytes = !options.max_list_bytes;
    for (detail::ComponentSpec& component : spec.components) {
        component.by_entity = options.pools == PoolLayout::by_entity &&
                              component.info.role == detail::Role::pool &&
                              component.capacity == detail::ComponentSpec{}.capacity &&
                              !spec.has_group_that_owns(component.info);
    }
    const auto layout = detail::make_layout(spec);
    if (!layout) {
        detail::fail("the schema cannot be built: " + layout.error().message);
    }
    return detail::Access::make_schema(*layout);
}

detail::ComponentSpec& SchemaBuilder::add(const detail::ComponentInfo& component) {
    for (detail::ComponentSpec& known : spec_.components) {
        if (known.info.key == component.key) {
            if (known.info.compiler_hash == component.compiler_hash &&
                known.info.cpp_name_hash != component.cpp_name_hash) {
                detail::fail("two types have the same name: " + std::string{component.type->name} +
                             ". Spell out the namespace of one in its RETICK_COMPONENT");
            }
            return known;
        }
    }
    return spec_.components.emplace_back(detail::ComponentSpec{component});
}

void SchemaBuilder::limit(const detail::ComponentInfo& component, std::uint32_t capacity) {
    const std::uint32_t earlier = std::exchange(add(component).capacity, capacity);
    if (earlier != capacity && earlier != detail::ComponentSpec{}.capacity) {
        detail::fail(std::string{component.type->name} + " is given two capacities: " +
                     std::to_string(earlier) + " and " + std::to_string(capacity));
    }
}

detail::FilterHandle SchemaBuilder::add(const detail::FilterSpec& filter) {
    const std::uint64_t key = filter.key();
    std::uint32_t index = 0;
    while (index < spec_.filters.size() && spec_.filters[index].key() != key) {
        ++index;
    }
    if (index == spec_.filters.size()) {
        spec_.filters.push_back(filter);
    }
    return {index, key};
}

void SchemaBuilder::include(detail::FilterSpec& filter, const detail::ComponentInfo& component, bool owning) {
    add(component);
    insert_once(filter.included, component.key);
    if (owning && component.role == detail::Role::pool) {
        insert_once(filter.owned, component.key);
    }
}

void SchemaBuilder::exclude(detail::FilterSpec& filter, const detail::ComponentInfo& component) {
    add(component);
    insert_once(filter.excluded, component.key);
}

} // namespace retick
