#include "list_owners.hpp"

#include "boundary.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/lists/list_arena.hpp>

#include <algorithm>

namespace retick::c {
namespace {

[[noreturn]] void refuse_assignment(const std::string& what) {
    misuse(what +
           ". A list, or a value that holds one, must not be assigned. Assign the other fields, and copy "
           "the list's elements");
}

/// Takes the block's lines out of `unowned`. False if any is not there.
bool take_lines(std::vector<std::uint64_t>& unowned, detail::ListHandle block) {
    using detail::list_page_lines;
    if (std::uint64_t{block.first} + block.lines > unowned.size() * list_page_lines) {
        return block.lines == 0;
    }
    for (std::uint32_t line = block.first; line < block.first + block.lines; line += list_page_lines) {
        const std::uint64_t bits = ~std::uint64_t{0} >> (64 - std::min(block.lines, list_page_lines))
                                                            << (line % list_page_lines);
        if ((unowned[line / list_page_lines] & bits) != bits) {
            return false;
        }
        unowned[line / list_page_lines] &= ~bits;
    }
    return true;
}

} // namespace

void require_one_owner_for_each_list(const World& world, const ListSizes& sizes) {
    const detail::Storage& storage = detail::Access::storage(world);
    const detail::Layout& layout = storage.layout();
    if (!layout.lists) {
        return;
    }
    thread_local std::vector<std::uint64_t> unowned;
    const auto used = storage.column<std::uint64_t>(layout.lists->used).elements();
    unowned.assign(used.begin(), used.end());
    for (std::uint32_t id = 0; id < layout.components.size(); ++id) {
        const std::string_view name = layout.components[id].info.type->name;
        const bool is_games = !name.starts_with("retick::");
        for_each_nested_list(
            storage, detail::ComponentId{id}, [&](const detail::TypeInfo& list, detail::ListHandle block) {
                if (std::uint64_t{block.size} * list.element_room >
                        std::uint64_t{block.lines} * detail::list_line_bytes ||
                    !take_lines(unowned, block)) {
                    refuse_assignment("a list in a " + std::string{name} + " is a copy of another");
                }
                if (const auto known = is_games && block.lines != 0 ? sizes.find(block.first) : sizes.end();
                    known != sizes.end() && known->second != block.size) {
                    refuse_assignment("a " + std::string{name} +
                                      " was assigned a copy from before its list changed");
                }
            });
    }
    if (std::any_of(unowned.begin(), unowned.end(), [](std::uint64_t lines) { return lines != 0; })) {
        refuse_assignment("a list was overwritten while it had elements");
    }
}

} // namespace retick::c
