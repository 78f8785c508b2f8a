// Loads a save into a later build, through a rule of each kind.
#include "file_input.hpp"

namespace later {

using retick::Entity;
using retick::Fixed;

struct Item {
    Fixed kilos;
    std::int8_t rarity = 1;
    bool cursed = true;
};
RETICK_STRUCT(Item, kilos, rarity, cursed);

struct Hero {
    retick::InlineVector<Item, 2> bag;
    retick::InlineString<12> name;
    std::array<std::uint32_t, 1> scars{};
};
RETICK_COMPONENT(Hero, bag, name, scars);

struct Asleep {
    std::int32_t ticks_left = 30;
};
RETICK_COMPONENT(Asleep, ticks_left);

struct Speed {};
RETICK_COMPONENT(Speed);

struct Rival {
    Entity entity;
};
RETICK_COMPONENT(Rival, entity);

struct Numbers {
    double f32 = 0;
    std::int16_t i8 = 0;
    std::int32_t u16 = 0;
};
RETICK_COMPONENT(Numbers, f32, i8, u16);

struct Game {
    retick::SchemaBuilder builder;
    retick::Filter<> all = builder.filter<>();
    retick::Group<Hero, Asleep> dreamers = builder.group<Hero, Asleep>();
    retick::Schema schema =
        builder.components<Speed, Rival>().capacity<Asleep>(20).singletons<Numbers>().build({100});
    retick::Migration migration =
        retick::Migration{}
            .drop_unmatched()
            .convert("Hero.items[].weight", [](std::int32_t grams) { return Fixed{grams} / 1000; })
            .convert("Hero.scars[]", [](std::int16_t scar) { return static_cast<std::uint32_t>(scar); })
            .rename("Hero.items[].weight", "kilos")
            .rename("Hero.items", "bag")
            .extract("Numbers.u64",
                     [](retick::World& world, std::uint64_t count) { return count != 0 || world.create(); })
            .extract("Hero.rival", [](retick::World& world, Entity entity,
                                      Entity rival) { return world.set(entity, Rival{rival}); })
            .extract("Place.x", [](retick::World& world, Entity entity, Fixed x) {
                if (x > 100) {
                    world.destroy(entity);
                }
                return true;
            });
};

} // namespace later

std::vector<fuzz::Bytes> fuzz::seeds() {
    return save_seeds();
}

void fuzz::run(std::span<const std::byte> input) {
    static const later::Game game;
    retick::World loaded{game.schema};
    if (!world_from_bytes(file_from(input), loaded, {game.migration, file_limits})) {
        return;
    }
    retick::World world{game.schema};
    const auto again =
        world_from_bytes(*world_to_bytes(loaded, {.compress = false}), world, {game.migration});
    retick::detail::require(again->is_exact() && hash(world) == hash(loaded),
                            "a migrated world does not save and load");

    world.each(game.dreamers, [&](retick::Entity entity, later::Hero& hero, later::Asleep&) {
        hero.bag.clear();
        world.remove<later::Asleep>(entity);
    });
    world.each(game.all, [&](retick::Entity entity) {
        entity.index % 2 == 0 ? world.destroy(entity) : void(world.set(entity, later::Asleep{}));
    });
    world.create(later::Hero{}, later::Asleep{});
    retick::detail::require(to_string(diff(world, loaded)).empty() == (hash(world) == hash(loaded)),
                            "the diff is wrong");
}
