#include <retick/core/detail/ecs/filter_links.hpp>

#include <algorithm>

namespace retick::detail {

FilterLinks::FilterLinks(Storage& storage)
    : links_(VectorAllocator<FilterLink>{storage.allocator()}), components_(links_.get_allocator()) {
    if (storage.fit() == Storage::Fit::compact) {
        return;
    }
    const std::vector<ComponentLayout>& components = storage.layout().components;
    std::size_t most_links = 0;
    for (const ComponentLayout& component : components) {
        most_links += component.filter_tests.size();
    }
    links_.reserve(most_links);
    components_.reserve(components.size());
    for (std::uint32_t id = 0; id < components.size(); ++id) {
        const std::vector<FilterTest>& tests = components[id].filter_tests;
        const bool is_complete = std::all_of(tests.begin(), tests.end(), [&](const FilterTest& test) {
            return test.is_plain && (test.first.care == 0 || test.first.word == id / 32);
        });
        const FilterLink* const first = links_.data() + links_.size();
        for (const FilterTest& test : std::span{tests}.first(is_complete ? tests.size() : 0)) {
            links_.push_back(
                {members_of(storage, test), test.first.care, test.first.want, {0U - test.gain, test.gain}});
        }
        components_.push_back({.tag_bits = storage.column<std::uint64_t>(values_column(ComponentId{id})),
                               .first = first,
                               .last = links_.data() + links_.size(),
                               .mask_word = id / 32,
                               .mask_bit = 1U << (id % 32),
                               .is_complete = is_complete});
    }
}

} // namespace retick::detail
