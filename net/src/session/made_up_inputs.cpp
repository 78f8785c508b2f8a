#include "session/made_up_inputs.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/fixed_text.hpp>
#include <retick/core/stable_id.hpp>

#include <algorithm>
#include <cstring>
#include <limits>

namespace retick::detail {
namespace {

constexpr std::size_t max_description = 400;

template <class T>
void put_number(std::span<std::byte> packed, const T& value) {
    std::memcpy(packed.data(), &value, packed.size());
}

template <class T, std::size_t Count>
T any_of(Random& random, const std::array<T, Count>& choices) {
    return choices[static_cast<std::size_t>(random.below(Count))];
}

} // namespace

MadeUpInputs::MadeUpInputs(const TypeInfo& input_type)
    : input_type_(input_type), command_types_(command_types()) {}

void MadeUpInputs::describe(std::string_view text) {
    if (description_.size() < max_description) {
        description_.append(text).append(description_.size() >= max_description ? "..." : "");
    }
}

void MadeUpInputs::change(TickInputs& inputs, const World& world) {
    description_.clear();
    const PlayerSet players = inputs.players();
    if (players.empty()) {
        return;
    }
    const PlayerId player = *std::next(players.begin(), random_.between(0, players.size() - 1));
    describe("player " + std::to_string(player.index) + " gave ");
    inputs.set_input_bytes(player, make(input_type_, world));
    CommandsAccess::assign(inputs, player, {});
    describe(" and ");
    // Each type takes its turn, and then bytes that are of none.
    if (const std::size_t turn = next_command_++ % (command_types_.size() + 1);
        turn < command_types_.size()) {
        const TypeInfo& type = *command_types_[turn];
        inputs.add_command(player, tag_command(type, make(type, world)));
    } else {
        std::vector<std::byte> bytes(static_cast<std::size_t>(random_.below(16)));
        std::generate(bytes.begin(), bytes.end(), [&] { return static_cast<std::byte>(random_.next()); });
        describe("a command of " + std::to_string(bytes.size()) + " random bytes");
        inputs.add_command(player, bytes);
    }
}

std::vector<std::byte> MadeUpInputs::make(const TypeInfo& type, const World& world) {
    std::vector<std::byte> packed(type.packed_size);
    describe(type.name);
    fill(type, packed, world);
    return packed;
}

void MadeUpInputs::fill(const TypeInfo& type, std::span<std::byte> packed, const World& world) {
    if (type.kind == TypeKind::entity) {
        const Entity entity = handle(world);
        put_number(packed, entity);
        describe(to_string(entity));
    } else if (type.name == type_info_of<StableId>.name && packed.size() == sizeof(StableId)) {
        const std::uint64_t id = stable_id(world);
        put_number(packed, id);
        describe("id " + std::to_string(id));
    } else if (type.kind == TypeKind::structure) {
        describe("{");
        for (const FieldInfo& field : type.fields) {
            describe(std::string{&field == type.fields.data() ? "" : ", "} + std::string{field.name} + ": ");
            fill(*field.type, packed.first(field.type->packed_size), world);
            packed = packed.subspan(field.type->packed_size);
        }
        describe("}");
    } else if (type.kind > TypeKind::structure) {
        fill_sequence(type, packed, world);
    } else {
        fill_number(type, packed);
    }
}

void MadeUpInputs::fill_sequence(const TypeInfo& type, std::span<std::byte> packed, const World& world) {
    std::uint32_t length = type.count;
    if (type.kind != TypeKind::array) {
        length = std::min(type.count, any_of(random_, std::array{0U, 1U, 2U, type.count}));
        put_number(packed.first(sizeof length), length);
        packed = packed.subspan(sizeof length);
    }
    describe("[");
    for (std::size_t i = 0; i < length; ++i) {
        describe(i == 0 ? "" : ", ");
        fill(*type.element, packed.subspan(i * type.element->packed_size, type.element->packed_size), world);
    }
    describe("]");
}

/// Half are small, so that a value gets past the checks on its other fields.
void MadeUpInputs::fill_number(const TypeInfo& type, std::span<std::byte> packed) {
    const std::int64_t small = random_.between(-1, 3);
    const bool is_small = random_.below(2) == 0;
    if (type.kind == TypeKind::floating) {
        using Limits = std::numeric_limits<float>;
        const float value =
            is_small
                ? static_cast<float>(small)
                : any_of(random_, std::array{Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(),
                                             Limits::max(), Limits::lowest(), Limits::denorm_min()});
        packed.size() == sizeof value ? put_number(packed, value) : put_number(packed, double{value});
        return describe(std::to_string(value));
    }
    const auto unused_bits = static_cast<unsigned>(64 - 8 * packed.size());
    const std::uint64_t top_bit = std::uint64_t{1} << (63 - unused_bits);
    std::uint64_t bits =
        is_small ? static_cast<std::uint64_t>(type.kind == TypeKind::fixed ? small << 32 : small)
                 : any_of(random_, std::array{top_bit, top_bit - 1, ~std::uint64_t{0}, random_.next()});
    bits = type.kind == TypeKind::boolean ? bits & 1U : bits << unused_bits >> unused_bits;
    put_number(packed, bits);
    const std::int64_t with_sign = static_cast<std::int64_t>(bits << unused_bits) >> unused_bits;
    describe(type.kind == TypeKind::fixed            ? to_string(Fixed::from_raw(with_sign))
             : type.kind == TypeKind::signed_integer ? std::to_string(with_sign)
                                                     : std::to_string(bits));
}

/// Mostly of an index that is in use: its entity of whatever kind, or its last one if that is destroyed.
Entity MadeUpInputs::handle(const World& world) {
    const Generations generations = generations_of(Access::storage(world));
    if (generations.empty() || random_.below(8) == 0) {
        return any_of(random_,
                      std::array{Entity{}, Entity{UINT32_MAX, UINT32_MAX}, Entity{entity_limit - 1, 1}});
    }
    const auto index = static_cast<std::uint32_t>(random_.below(generations.size()));
    return {index, (generations[index] & ~dead_bit) + (random_.below(4) == 0 ? 1U : 0U)};
}

std::uint64_t MadeUpInputs::stable_id(const World& world) {
    constexpr std::uint64_t key = component_info<StableId>.key;
    const bool has_ids = Access::layout(world.schema()).index.candidate(key).key == key;
    const StableId* const id = has_ids ? world.try_get<StableId>(handle(world)) : nullptr;
    return id != nullptr ? id->value : any_of(random_, std::array{std::uint64_t{0}, random_.next()});
}

} // namespace retick::detail
