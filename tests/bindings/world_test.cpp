// The C++ world is the oracle: the same calls through retick.h must give the same hash and the same file.
#include "support.hpp"

#include <retick/core/inline_string.hpp>
#include <retick/core/inline_vector.hpp>
#include <retick/core/list.hpp>
#include <retick/core/math.hpp>
#include <retick/core/random.hpp>
#include <retick/core/vec.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/save.hpp>

namespace world_test {

using namespace support;

struct Body {
    std::int8_t kind = 0;
    std::int64_t mass = 0;
    bool is_solid = false;
    retick::InlineVector<std::uint16_t, 3> slots;
    retick::InlineString<5> name;
    std::array<retick::Entity, 2> links{};
    float shade = 0;
};
struct Trail {
    retick::List<std::int32_t> marks;
};
struct Asleep {};
RETICK_COMPONENT(Body, kind, mass, is_solid, slots, name, links, shade);
RETICK_COMPONENT(Trail, marks);
RETICK_COMPONENT(Asleep);

struct Twins {
    Twins(bool is_packed, bool is_group) {
        const retick_term terms[] = {{body, RETICK_WRITE}, {trail, RETICK_WRITE}, {asleep, RETICK_WITHOUT}};
        awake = result_of<const retick_filter*>(retick_filter_describe, terms, 3U, is_group);
        c = make_world({.filters = &awake, .filter_count = 1, .packed_pools = is_packed});
    }

    const retick_type* body =
        describe("Body{kind:i8,mass:i64,is_solid:bool,slots:vector<u16,3>,name:string<5>,"
                 "links:array<entity,2>,shade:f32}",
                 sizeof(Body));
    const retick_type* trail = describe("Trail { marks: list<i32> }", sizeof(Trail));
    const retick_type* asleep = describe("Asleep{}", 0);
    const retick_type* mark = describe("i32", 4);
    const retick_filter* awake = nullptr;
    Owned<retick_world> c{nullptr, retick_world_free};
};

void change_at_random(Twins& twins, retick::World& cpp, std::vector<retick::Entity>& entities,
                      retick::Random& random) {
    retick_world* const c = twins.c.get();
    const std::size_t pick = random.below(entities.size() + 1);
    if (pick == entities.size() || random.below(4) == 0) {
        const Body body{1, random.between(0, 99), true, {7}, "name", {}, 0.5F};
        const Trail trail;
        entities.push_back(cpp.create(body, Trail{}));
        const auto made = result_of<retick_entity>(retick_create, c);
        EXPECT_OK(retick_set(c, made, twins.body, &body, sizeof body));
        EXPECT_OK(retick_set(c, made, twins.trail, &trail, sizeof trail));
        return;
    }
    const retick::Entity entity = entities[pick];
    const retick_entity same{entity.index, entity.generation};
    if (const int action = random.below(40); action < 2) {
        cpp.destroy(entity);
        EXPECT_OK(retick_destroy(c, same));
        entities.erase(entities.begin() + static_cast<std::ptrdiff_t>(pick));
    } else if (action < 4) {
        cpp.set(entity, Asleep{});
        EXPECT_OK(retick_set(c, same, twins.asleep, nullptr, 0));
    } else if (action < 5) {
        EXPECT_EQ(retick_remove(c, same, twins.body), cpp.remove<Body>(entity) ? RETICK_OK : RETICK_NONE);
    } else {
        cpp.edit(cpp.get<Trail>(entity).marks).push_back(action);
        auto* const marks = static_cast<retick_list*>(result_of<void*>(retick_edit, c, same, twins.trail));
        EXPECT_OK(retick_list_splice(c, marks, twins.mark, marks->size, 0, &action, 1));
    }
}

void add_indices(Twins& twins) {
    const auto loop = result_of<retick_loop>(retick_loop_begin, twins.c.get(), twins.awake);
    for (const retick_run* run = nullptr; retick_loop_next(loop, &run) == RETICK_OK;) {
        for (const std::uint16_t offset : std::span{run->offsets, run->count}) {
            static_cast<Body*>(run->values[0])[offset].mass +=
                result_of<retick_entity>(retick_loop_entity, loop, offset).index;
        }
    }
}

void compare(bool is_packed, bool is_group, auto make_filter) {
    Twins twins{is_packed, is_group};
    retick::SchemaBuilder builder;
    const auto awake = make_filter(builder);
    retick::World cpp{
        builder.build({.pools = is_packed ? retick::PoolLayout::packed : retick::PoolLayout::by_entity})};
    retick::Random random{1};
    std::vector<retick::Entity> entities;
    for (int round = 0; round < 30; ++round) {
        for (int i = 0; i < 300; ++i) {
            change_at_random(twins, cpp, entities, random);
        }
        ASSERT_EQ(hash_of(twins.c.get()), retick::hash(cpp).value) << round;
        cpp.each(awake, [](retick::Entity entity, Body& body, Trail&) { body.mass += entity.index; });
        add_indices(twins);
        ASSERT_EQ(hash_of(twins.c.get()), retick::hash(cpp).value) << round;
    }
    const auto file = result_of<retick_bytes>(retick_save_bytes, twins.c.get());
    EXPECT_THAT(*retick::world_to_bytes(cpp),
                testing::ElementsAreArray(static_cast<const std::byte*>(file.data), file.size));
}

TEST(CWorld, HasTheHashAndTheFileOfTheCppOne) {
    for (const bool is_packed : {false, true}) {
        compare(is_packed, false,
                [](auto& builder) { return builder.template filter<Body, Trail>(retick::without<Asleep>); });
        compare(is_packed, true,
                [](auto& builder) { return builder.template group<Body, Trail>(retick::without<Asleep>); });
    }
}

TEST(CWorld, AMistakeIsAnErrorThatChangesNothing) {
    Twins twins{false, false};
    retick_world* const world = twins.c.get();
    const auto stale = result_of<retick_entity>(retick_create, world);
    ASSERT_OK(retick_destroy(world, stale));
    const auto live = result_of<retick_entity>(retick_create, world);
    const std::uint64_t before = hash_of(world);
    const Body body;
    retick_list outside{};
    const retick_run* run = nullptr;
    const void* value = nullptr;
    EXPECT_ERROR(retick_set(world, stale, twins.body, &body, sizeof body), RETICK_ERROR_MISUSE, "set");
    EXPECT_ERROR(retick_set(world, live, twins.body, &body, 3), RETICK_ERROR_MISUSE, "the size is 3");
    EXPECT_ERROR(retick_set(world, live, twins.body, nullptr, sizeof body), RETICK_ERROR_MISUSE, "null");
    EXPECT_ERROR(retick_set(nullptr, live, twins.body, &body, sizeof body), RETICK_ERROR_MISUSE,
                 "the world is null");
    EXPECT_ERROR(retick_read(world, live, describe("Other{x:u8}", 1), &value), RETICK_ERROR_MISUSE, "Other");
    EXPECT_ERROR(retick_list_splice(world, &outside, twins.mark, 0, 0, nullptr, 1), RETICK_ERROR_MISUSE,
                 "not a list");
    EXPECT_ERROR(retick_loop_next(999'999, &run), RETICK_ERROR_MISUSE, "has ended");
    EXPECT_ERROR(retick_set_parent(world, live, live), RETICK_ERROR_MISUSE, "Set `hierarchy`");
    EXPECT_ERROR(retick_load_bytes(world, "not a save at all, but long enough", 34, nullptr),
                 RETICK_ERROR_FOREIGN, "retick");
    EXPECT_EQ(retick_read(world, live, twins.body, &value), RETICK_NONE);
    EXPECT_EQ(hash_of(world), before);
}

TEST(CWorld, AStaleHandleIsAnErrorEvenAfterItsPlaceIsTaken) {
    const auto source = make_world({});
    auto* const stale = result_of<retick_world*>(retick_world_clone, source.get());
    EXPECT_OK(retick_world_free(stale));
    const auto next = make_world({});
    retick_entity entity{};
    EXPECT_ERROR(retick_create(stale, &entity), RETICK_ERROR_MISUSE, "the world was freed");
    EXPECT_ERROR(retick_world_free(stale), RETICK_ERROR_MISUSE, "the world was freed");
    EXPECT_EQ(hash_of(next.get()), hash_of(source.get()));

    auto* const history = result_of<retick_history*>(retick_history_new, 2U);
    EXPECT_ERROR(retick_world_free(reinterpret_cast<retick_world*>(history)), RETICK_ERROR_MISUSE,
                 "another kind");
    EXPECT_OK(retick_history_free(history));
    EXPECT_ERROR(retick_history_save(history, next.get()), RETICK_ERROR_MISUSE, "the history was freed");
}

retick_list* add_trail(Twins& twins, retick_entity& entity) {
    const retick_list empty{};
    EXPECT_OK(retick_create(twins.c.get(), &entity));
    EXPECT_OK(retick_set(twins.c.get(), entity, twins.trail, &empty, sizeof empty));
    return static_cast<retick_list*>(result_of<void*>(retick_edit, twins.c.get(), entity, twins.trail));
}

TEST(CLists, AChangeThroughAPointerFromBeforeASnapshotIsRolledBack) {
    Twins twins{false, false};
    retick_entity entity{};
    retick_list* const marks = add_trail(twins, entity);
    const Owned<retick_history> history{result_of<retick_history*>(retick_history_new, 2U),
                                        retick_history_free};
    EXPECT_OK(retick_history_save(history.get(), twins.c.get()));
    EXPECT_OK(retick_list_splice(twins.c.get(), marks, twins.mark, 0, 0, nullptr, 3));
    EXPECT_OK(retick_history_restore(history.get(), 0, twins.c.get()));
    EXPECT_EQ(marks->size, 0U);
}

TEST(CLists, OneThatWasAssignedIsNotFreedTwice) {
    Twins twins{false, false};
    retick_entity first{};
    retick_entity second{};
    retick_list* const marks = add_trail(twins, first);
    EXPECT_OK(retick_list_splice(twins.c.get(), marks, twins.mark, 0, 0, nullptr, 3));
    *add_trail(twins, second) = *marks;
    EXPECT_OK(retick_destroy(twins.c.get(), first));
    EXPECT_ERROR(retick_destroy(twins.c.get(), second), RETICK_ERROR_MISUSE, "freed twice");
}

TEST(CWorld, IsNotSavedIfItCouldNotBeLoaded) {
    const retick_type* const flag = describe("Flag{is_set:bool}", 1);
    const auto world = make_world({.singletons = &flag, .singleton_count = 1});
    *static_cast<std::uint8_t*>(result_of<void*>(retick_edit_singleton, world.get(), flag)) = 2;
    retick_bytes bytes{};
    EXPECT_ERROR(retick_save_bytes(world.get(), &bytes), RETICK_ERROR_MISUSE, "could not be loaded again");
}

TEST(CTypes, ASignatureGivesDefaultsAndNamesTheLibrarysTypes) {
    struct Hero {
        std::int32_t lives;
        std::uint8_t mood;
        retick_body body;
    } hero{};
    const retick_type* const type =
        describe("Hero{lives:i32=3,mood:u8(calm=0,angry=1)=angry,body:retick::Body}", sizeof hero);
    EXPECT_OK(retick_type_default(type, &hero, sizeof hero));
    EXPECT_EQ(std::tuple(hero.lives, hero.mood, hero.body.gravity_scale),
              std::tuple(3, 1, retick::Fixed{1}.raw()));
    EXPECT_EQ(describe(result_of<const char*>(retick_type_signature, type), sizeof hero), type);
    const retick_type* refused = nullptr;
    for (const char* const signature :
         {"A{x:u8=300}", "A{x:bool=#02}", "A{x:u8}=#0000", "A{x:u8}=#0", "A{x:f32(a=1)}"}) {
        EXPECT_ERROR(retick_type_describe(signature, RETICK_ANY_SIZE, &refused),
                     RETICK_ERROR_INVALID_ARGUMENT, signature);
    }
}

TEST(CWorld, OptionsFromALaterHeaderWorkUntilTheyUseSomethingNew) {
    struct {
        retick_world_options known{.size = sizeof(retick_world_options) + 8};
        std::uint64_t later = 0;
    } options;
    EXPECT_OK(retick_world_free(result_of<retick_world*>(retick_world_new, &options.known)));
    retick_world* world = nullptr;
    options.later = 1;
    EXPECT_ERROR(retick_world_new(&options.known, &world), RETICK_ERROR_UNSUPPORTED, "newer retick");
    options.known.size = 0;
    EXPECT_ERROR(retick_world_new(&options.known, &world), RETICK_ERROR_MISUSE, "sizeof");
}

TEST(CTypes, ASignatureThatIsCutOrAlteredIsRefusedWithItsPlace) {
    const std::string whole = "A{b:array<B{c:vector<i8,2>,d:string<3>},2>,e:list<fixed>}";
    const retick_type* type = nullptr;
    for (std::size_t i = 0; i < whole.size(); ++i) {
        EXPECT_ERROR(retick_type_describe(whole.substr(0, i).c_str(), 44, &type),
                     RETICK_ERROR_INVALID_ARGUMENT, "after");
        EXPECT_ERROR(retick_type_describe(std::string{whole}.replace(i, 1, "?").c_str(), 44, &type),
                     RETICK_ERROR_INVALID_ARGUMENT, "after");
    }
    EXPECT_EQ(describe(whole.c_str(), 44), describe((" " + whole).c_str(), 44));
    EXPECT_ERROR(retick_type_describe("A{a:array<array<u64,268435456>,268435456>}", 8, &type),
                 RETICK_ERROR_INVALID_ARGUMENT, "1 GiB");
}

TEST(CMaths, GivesTheBitsOfTheCppMathsAndNeverAborts) {
    using retick::Fixed;
    const Fixed values[] = {Fixed::from_raw(INT64_MIN), -3, Fixed::from_raw(-1), 0, Fixed{1} / 3, 1, 700,
                            Fixed::from_raw(INT64_MAX)};
    const std::pair<retick_fixed (*)(retick_fixed), Fixed (*)(Fixed)> functions[] = {
        {retick_sqrt, retick::sqrt}, {retick_sin, retick::sin},    {retick_cos, retick::cos},
        {retick_tan, retick::tan},   {retick_asin, retick::asin},  {retick_acos, retick::acos},
        {retick_exp, retick::exp},   {retick_log, retick::log},    {retick_abs, retick::abs},
        {retick_ceil, retick::ceil}, {retick_round, retick::round}};
    for (const Fixed a : values) {
        for (const auto& [c, cpp] : functions) {
            EXPECT_EQ(c(a.raw()), cpp(a).raw());
        }
        for (const Fixed b : values) {
            EXPECT_EQ(retick_mul(a.raw(), b.raw()), (a * b).raw());
            EXPECT_EQ(retick_div(a.raw(), b.raw()), (a / b).raw());
            EXPECT_EQ(retick_mod(a.raw(), b.raw()), (a % b).raw());
            EXPECT_EQ(retick_pow(a.raw(), b.raw()), pow(a, b).raw());
            EXPECT_EQ(retick_atan2(a.raw(), b.raw()), atan2(a, b).raw());
            EXPECT_EQ(retick_lerp(a.raw(), b.raw(), 5), lerp(a, b, Fixed::from_raw(5)).raw());
            const retick::Vec3 v{a, b, 2};
            const retick_vec3 same{a.raw(), b.raw(), v.z.raw()};
            const retick_vec3 up{0, 0, v.z.raw()};
            EXPECT_EQ(retick_vec3_dot(same, same), dot(v, v).raw());
            EXPECT_EQ(retick_vec3_cross(same, up).y, cross(v, retick::Vec3{0, 0, 2}).y.raw());
            EXPECT_EQ(retick_vec3_length(same), length(v).raw());
            EXPECT_EQ(retick_vec3_normalise(same).z, normalise(v).z.raw());
            EXPECT_EQ(retick_vec2_rotate({a.raw(), b.raw()}, 5).y,
                      rotate(retick::Vec2{a, b}, Fixed::from_raw(5)).y.raw());
        }
    }
}

} // namespace world_test
