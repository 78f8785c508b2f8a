#include <retick/core/detail/ecs/filters/filters.hpp>

#include <algorithm>

namespace retick::detail {
namespace {

/// For a test of all the conditions.
constexpr ComponentId no_subject{~0U};

/// Appends all the filter's conditions but the one on `subject`: a term for each word that has some.
std::span<const MaskTerm> add_terms(Vector<MaskTerm>& terms, const FilterLayout& filter,
                                    ComponentId subject) {
    const std::size_t first = terms.size();
    for (const auto* components : {&filter.included, &filter.excluded}) {
        for (const ComponentId component : *components) {
            if (component == subject) {
                continue;
            }
            const std::uint32_t word = number(component) / 32;
            const std::uint32_t bit = 1U << (number(component) % 32);
            const auto known = std::find_if(terms.begin() + static_cast<std::ptrdiff_t>(first), terms.end(),
                                            [&](const MaskTerm& term) { return term.word == word; });
            MaskTerm& term = known != terms.end() ? *known : terms.emplace_back(MaskTerm{word});
            term.care |= bit;
            term.want |= components == &filter.included ? bit : 0;
        }
    }
    return std::span{terms}.subspan(first);
}

} // namespace

Filters::Filters(Storage& storage)
    : masks_(storage.column<std::uint32_t>(masks_column)), mask_words_(storage.layout().mask_words),
      terms_(VectorAllocator<MaskTerm>{storage.allocator()}), tests_(terms_.get_allocator()),
      components_(terms_.get_allocator()) {
    if (storage.fit() == Storage::Fit::compact) {
        return;
    }
    const Layout& layout = storage.layout();
    // Spans point into these vectors, so they must never grow.
    std::size_t test_count = 0;
    for (const FilterLayout& filter : layout.filters) {
        test_count += 1 + filter.included.size() + filter.excluded.size();
    }
    tests_.reserve(test_count);
    terms_.reserve(test_count * mask_words_);
    components_.reserve(layout.components.size());

    unanchored_ = add_tests(storage, layout.unanchored, no_subject);
    for (const ComponentLayout& component : layout.components) {
        components_.push_back({.anchored = add_tests(storage, component.anchored, no_subject)});
    }
    whole_ = tests_;
    for (std::uint32_t id = 0; id < layout.components.size(); ++id) {
        ComponentTests& tests = components_[id];
        tests.naming = add_tests(storage, layout.components[id].filters, ComponentId{id});
        tests.mask_word = id / 32;
        tests.mask_bit = 1U << (id % 32);
        tests.read_one_word = std::all_of(tests.naming.begin(), tests.naming.end(), [&](const auto& test) {
            return test.is_plain && (test.first.care == 0 || test.first.word == tests.mask_word);
        });
    }
}

std::span<const FilterTest> Filters::add_tests(Storage& storage, std::span<const FilterId> filters,
                                               ComponentId subject) {
    for (const FilterId id : filters) {
        const FilterLayout& filter = storage.layout()[id];
        const std::span<const MaskTerm> terms = add_terms(terms_, filter, subject);
        const bool is_excluded = std::binary_search(filter.excluded.begin(), filter.excluded.end(), subject);
        const std::uint32_t gain = is_excluded ? ~0U : 1U;
        tests_.push_back({.members = storage.column<std::uint64_t>(filter.members),
                          .count = &storage.counter(filter.count),
                          .first = terms.empty() ? MaskTerm{} : terms.front(),
                          .gains = {0U - gain, gain},
                          .filter = id,
                          .is_group = !filter.owned.empty(),
                          .is_plain = filter.owned.empty() && terms.size() <= 1,
                          .rest = terms.subspan(terms.empty() ? 0 : 1)});
    }
    return std::span{tests_}.last(filters.size());
}

void Filters::cover(std::uint32_t index_count) {
    masks_.extend(index_count * static_cast<std::uint32_t>(mask_words_), 0);
    for (const FilterTest& test : whole_) {
        if (test.members.size() == blocks_for(index_count, 6)) {
            return; // they are all equally long
        }
        test.members.extend(blocks_for(index_count, 6), 0);
    }
}

void Filters::restore_component(std::uint32_t index, ComponentId component) {
    edit_mask(index)[number(component) / 32] |= 1U << (number(component) % 32);
}

void Filters::rebuild_members(Generations generations) {
    for (std::uint32_t index = 0; index < generations.size(); ++index) {
        if ((generations[index] & dead_bit) == 0) {
            for_each_candidate(mask_of(index), [&](const FilterTest& test) {
                test.flip_if(test.matches(mask_of(index)), index, true);
            });
        }
    }
}

} // namespace retick::detail
