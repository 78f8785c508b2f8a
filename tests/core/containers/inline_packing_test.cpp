// The inline containers as fields: what reaches a hash or a file.
#include <retick/core/detail/reflect/packing.hpp>
#include <retick/core/entity.hpp>
#include <retick/core/inline_string.hpp>
#include <retick/core/random.hpp>
#include <retick/core/vec.hpp>
#include <retick/snapshot/hash.hpp>

#include <gtest/gtest.h>

#include <cstring>
#include <memory>
#include <set>
#include <vector>

namespace inline_packing_test {

using namespace retick;
using detail::type_info_of;

enum class Kind : std::uint8_t { move, attack };

struct Order {
    Kind kind = Kind::move;
    Entity target;
    Vec2 path[2];
    InlineString<3> label;

    bool operator==(const Order&) const = default;
};
RETICK_STRUCT(Order, kind, target, path, label);

struct Unit {
    bool idle = false;
    InlineVector<Order, 3> orders;
    InlineVector<InlineVector<bool, 2>, 2> flags;
    Random luck;

    bool operator==(const Unit&) const = default;
};
RETICK_COMPONENT(Unit, idle, orders, flags, luck);

template <class T>
std::vector<std::byte> packed(const T& value) {
    std::vector<std::byte> bytes(type_info_of<T>.packed_size);
    detail::pack(type_info_of<T>, std::as_bytes(std::span{&value, 1}), bytes);
    return bytes;
}

Unit example() {
    return {true, {Order{Kind::attack, {4, 1}, {{1, 2}, {3, 4}}, "go"}}, {{true}}, Random{9}};
}

/// The example, reached over memory full of `filler` by way of other contents.
std::unique_ptr<Unit> example_with_a_past(int filler) {
    auto unit = std::make_unique<Unit>();
    std::memset(static_cast<void*>(unit.get()), filler, sizeof(Unit));
    detail::unpack(type_info_of<Unit>, packed(example()), std::as_writable_bytes(std::span{unit.get(), 1}));
    unit->orders.resize(3, Order{Kind::attack, {7, 7}, {{filler, filler}}, "old"});
    unit->orders.resize(1);
    unit->orders[0].label.append("!");
    unit->orders[0].label.clear();
    unit->orders[0].label.append("go");
    unit->flags[0].push_back(true);
    unit->flags[0].pop_back();
    return unit;
}

TEST(InlinePacking, EqualContentsHaveEqualBytesAndHashesWhateverTheyHeldBefore) {
    const auto zeros = example_with_a_past(0x00);
    const auto ones = example_with_a_past(0xff);
    ASSERT_NE(hash_bytes(std::as_bytes(std::span{zeros.get(), 1})),
              hash_bytes(std::as_bytes(std::span{ones.get(), 1})));
    for (const Unit* unit : {zeros.get(), ones.get()}) {
        EXPECT_EQ(*unit, example());
        EXPECT_EQ(packed(*unit), packed(example()));
        EXPECT_TRUE(detail::is_valid_packed(type_info_of<Unit>, packed(*unit)));
    }
}

TEST(InlinePacking, AWorldsHashIgnoresWhatAContainerHeldBefore) {
    SchemaBuilder builder;
    builder.components<Unit>();
    World world{builder.build({.max_entities = 1})};
    const Entity unit = world.create(example());
    const Hash fresh = hash(world);

    world.get<Unit>(unit).orders.push_back({.label = "new"});
    EXPECT_NE(hash(world), fresh);
    world.get<Unit>(unit).orders.pop_back();
    EXPECT_EQ(hash(world), fresh);
    world.set(unit, *example_with_a_past(0xff));
    EXPECT_EQ(hash(world), fresh);
}

TEST(InlinePacking, AChangeAtAnyDepthChangesTheHash) {
    std::vector<Unit> units(8, example());
    units[1].orders.push_back({});
    units[2].orders[0].kind = Kind::move;
    units[3].orders[0].target.generation = 2;
    units[4].orders[0].path[1].y += Fixed::epsilon();
    units[5].orders[0].label.append(std::string_view{"\0", 1});
    units[6].flags[0].push_back(false);
    units[7].luck.next();
    std::set<std::uint64_t> hashes;
    for (const Unit& unit : units) {
        hashes.insert(hash_bytes(packed(unit)).value);
    }
    EXPECT_EQ(hashes.size(), units.size());
}

TEST(InlinePacking, ALengthOverTheCapacityOrAStrayByteIsNotValid) {
    const detail::TypeInfo& type = type_info_of<InlineString<3>>;
    std::vector<std::byte> bytes = packed(InlineString<3>{"hi"});
    EXPECT_EQ(std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size()),
              std::string("\2\0\0\0hi\0", 7));
    bytes[0] = std::byte{4};
    EXPECT_FALSE(detail::is_valid_packed(type, bytes));
    bytes[0] = std::byte{1};
    EXPECT_FALSE(detail::is_valid_packed(type, bytes));
}

TEST(InlinePacking, TheSignatureNamesTheCapacity) {
    EXPECT_EQ(detail::signature(type_info_of<InlineVector<InlineString<5>, 2>>), "vector<string<5>,2>");
}

} // namespace inline_packing_test
