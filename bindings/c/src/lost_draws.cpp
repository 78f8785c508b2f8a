#include "lost_draws.hpp"

#include "boundary.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/lists/list_arena.hpp>

#include <algorithm>

namespace retick::c {
namespace {

bool is_generator(const detail::TypeInfo& type) {
    return type.name == detail::type_info_of<Random>.name && type.size == sizeof(Random);
}

bool has_generator(const detail::TypeInfo& type) {
    return is_generator(type) || (type.element != nullptr && has_generator(*type.element)) ||
           std::any_of(type.fields.begin(), type.fields.end(),
                       [](const auto& field) { return has_generator(*field.type); });
}

void for_each_generator(const detail::Storage& storage, const detail::TypeInfo& type,
                        std::span<const std::byte> values, const auto& visit) {
    for (std::size_t at = 0; has_generator(type) && at < values.size(); at += type.size) {
        if (is_generator(type)) {
            visit(*reinterpret_cast<const Random*>(&values[at]));
        } else if (type.element != nullptr) {
            for_each_generator(
                storage, *type.element,
                type.kind == detail::TypeKind::list
                    ? list_elements(storage, type, detail::handle_at(&values[at]))
                    : values.subspan(at + type.items_offset, std::size_t{type.count} * type.element->size),
                visit);
        }
        for (const detail::FieldInfo& field : type.fields) {
            for_each_generator(storage, *field.type, values.subspan(at + field.offset, field.type->size),
                               visit);
        }
    }
}

bool by_state(const Random& a, const Random& b) {
    return as<std::array<std::uint64_t, 3>>(a) < as<std::array<std::uint64_t, 3>>(b);
}

} // namespace

void LostDraws::begin_step() noexcept {
    copies_.clear();
    last_.reset();
    singletons_.clear();
}

void LostDraws::note_singleton(std::uint64_t key) {
    if (std::find(singletons_.begin(), singletons_.end(), key) == singletons_.end()) {
        singletons_.push_back(key);
    }
}

void LostDraws::note(const Random& before, const Random& after) {
    if (std::exchange(last_, after) != before) {
        copies_.push_back(before);
    }
}

bool LostDraws::suspect_again(const Suspect& suspect) {
    constexpr std::size_t most_suspects = 256;
    const auto known = std::find_if(suspects_.begin(), suspects_.end(), [&](const Suspect& other) {
        return other.game == suspect.game && other.generator == suspect.generator;
    });
    if (known != suspects_.end()) {
        return known->tick != suspect.tick;
    }
    suspects_.resize(suspects_.size() % most_suspects);
    suspects_.push_back(suspect);
    return false;
}

void LostDraws::end_step(const World& world, const void* game, Tick tick) {
    std::sort(copies_.begin(), copies_.end(), by_state);
    const detail::Storage& storage = detail::Access::storage(world);
    for (std::uint32_t id = 0; !copies_.empty() && id < storage.layout().components.size(); ++id) {
        const detail::ComponentInfo& holder = storage.layout().components[id].info;
        const bool was_reached =
            std::find(singletons_.begin(), singletons_.end(), holder.key) != singletons_.end();
        const auto check = [&](const Random& generator) {
            const auto [first, end] = std::equal_range(copies_.begin(), copies_.end(), generator, by_state);
            if (first != end && (was_reached || generator != Random{}) &&
                (end - first > 1 || suspect_again({game, generator, tick}))) {
                misuse("the step draws from a copy of the generator in " + std::string{holder.type->name} +
                       ", and so gets the same numbers each time. Edit that in the world, and draw from it "
                       "by reference. If it is another generator, give the two different seeds");
            }
        };
        if (has_generator(*holder.type)) {
            for_each_value(storage, detail::ComponentId{id},
                           [&](std::uint32_t /*position*/, std::span<const std::byte> value) {
                               for_each_generator(storage, *holder.type, value, check);
                           });
        }
    }
}

} // namespace retick::c
