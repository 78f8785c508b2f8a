#include <retick/core/detail/ecs/filter_links.hpp>

#include <algorithm>

namespace retick::detail {

FilterLinks::FilterLinks(Storage& storage)
    : links_(VectorAllocator<FilterLink>{storage.allocator()}), components_(links_.get_allocator()),
      anchors_(links_.get_allocator()) {
    if (storage.fit() == Storage::Fit::compact) {
        return;
    }
    const Layout& layout = storage.layout();
    std::size_t most_links = layout.filters.size();
    for (const ComponentLayout& component : layout.components) {
        most_links += component.filter_tests.size();
    }
    links_.reserve(most_links);
    components_.reserve(layout.components.size());
    for (std::uint32_t id = 0; id < layout.components.size(); ++id) {
        const std::span tests{layout.components[id].filter_tests};
        const bool is_complete = std::all_of(tests.begin(), tests.end(), [&](const FilterTest& test) {
            return test.is_plain && (test.first.care == 0 || test.first.word == id / 32);
        });
        const auto links = link(storage, tests.first(is_complete ? tests.size() : 0));
        components_.push_back({.tag_bits = storage.column<std::uint64_t>(values_column(ComponentId{id})),
                               .first = links.data(),
                               .last = links.data() + links.size(),
                               .mask_word = id / 32,
                               .mask_bit = 1U << (id % 32),
                               .is_complete = is_complete});
    }
    if (!layout.is_narrow()) {
        return;
    }
    unanchored_ = link(storage, layout.unanchored);
    anchors_.reserve(layout.components.size());
    // The singletons come last, and have no bits.
    for (ComponentId id{}; number(id) < layout.components.size(); id = ComponentId{number(id) + 1}) {
        if (const auto bits = layout.bits_of(id)) {
            const ColumnMemory& values = storage.memory(values_column(id));
            const std::uint32_t value_shift = layout[id].store == Store::tag ? 6 : 0;
            anchors_.push_back({.bits = storage.column<std::uint64_t>(*bits),
                                .anchored = link(storage, layout[id].anchored),
                                .value_lines = values.line_versions,
                                .value_count = &storage.length(values_column(id)),
                                .line_shift = value_shift + values.line_shift,
                                .value_shift = value_shift});
        }
    }
}

std::span<const FilterLink> FilterLinks::link(Storage& storage, std::span<const FilterTest> tests) {
    for (const FilterTest& test : tests) {
        links_.push_back(
            {members_of(storage, test), test.first.care, test.first.want, {0U - test.gain, test.gain}});
    }
    return std::span{links_}.last(tests.size());
}

} // namespace retick::detail
