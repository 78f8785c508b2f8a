// A save and its migration: the first release of a game writes a file, and the second, whose components have
// changed, opens it.
#include <retick/core/fixed.hpp>
#include <retick/snapshot/save.hpp>

#include <iostream>

using namespace retick::literals;

namespace first_release {

struct Hero {
    int hp = 0;
    int speed_percent = 100;
    bool cheated = false;
};
RETICK_COMPONENT(Hero, hp, speed_percent, cheated);

} // namespace first_release

namespace second_release {

struct Hero {
    int health = 0;          // Renamed.
    retick::Fixed speed = 1; // Renamed, and of another type.
    int mana = 50;           // New, so it takes its default and needs no rule.
};
RETICK_COMPONENT(Hero, health, speed, mana);

// A rule that does not fit a file does nothing, so one list serves the saves of every release.
retick::Migration migration() {
    return retick::Migration{}
        .rename("Hero.hp", "health")
        .rename("Hero.speed_percent", "speed")
        .convert("Hero.speed", [](int percent) { return retick::Fixed{percent} / 100; })
        .drop("Hero.cheated");
}

} // namespace second_release

int main() {
    const std::filesystem::path path = "hero.save";

    retick::World old_world{retick::SchemaBuilder{}.components<first_release::Hero>().build()};
    const retick::Entity entity = old_world.create(first_release::Hero{.hp = 80, .speed_percent = 150});
    if (const retick::Result<> saved = save_world(path, old_world); !saved) {
        std::cerr << saved.error().message << '\n';
        return 1;
    }

    // Nothing is lost in silence: without rules, the load fails and lists the data that has no place.
    retick::World world{retick::SchemaBuilder{}.components<second_release::Hero>().build()};
    const auto refused = load_world(path, world);
    std::cout << "without the migration: " << refused.error().message << '\n';

    const auto loaded = load_world(path, world, {.migration = second_release::migration()});
    std::filesystem::remove(path);
    if (!loaded) {
        std::cerr << loaded.error().message << '\n';
        return 1;
    }
    const auto& hero = world.get<second_release::Hero>(entity); // Handles survive a save.
    std::cout << "with it: health " << hero.health << ", speed " << hero.speed << ", mana " << hero.mana
              << '\n';
    return hero.health == 80 && hero.speed == 1.5_fx && hero.mana == 50 ? 0 : 1;
}
