// Snapshots and rollback by hand, with no network: what a session does when a guess turns out wrong.
#include <retick/snapshot/diff.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>

#include <iostream>

struct Arrow {
    int distance = 0;
};
RETICK_COMPONENT(Arrow, distance);

int main() {
    retick::SchemaBuilder builder;
    const auto arrows = builder.filter<Arrow>();
    retick::World world{builder.build()};

    // Plays on to tick 10, and shoots one arrow on the way.
    const auto play = [&](retick::World& played, retick::Tick shot, retick::History& history) {
        while (played.tick() < retick::Tick{10}) {
            history.save(played);
            played.each(arrows, [](Arrow& arrow) { arrow.distance += 5; });
            if (played.tick() == shot) {
                played.create(Arrow{});
            }
            played.set_tick(played.tick() + 1);
        }
    };

    // A world is a value, so a snapshot is a copy. Filters work in the copy too.
    retick::World theirs = world;
    retick::History their_history{8};
    play(theirs, retick::Tick{4}, their_history);

    // We guess that they shoot on tick 6.
    retick::History history{8};
    play(world, retick::Tick{6}, history);
    const bool guessed_wrong = hash(world) != hash(theirs);
    std::cout << to_string(diff(world, theirs), {"in our guess", "in truth"}) << '\n';

    // The truth arrives. Go back to the first wrong tick, and play again.
    if (const retick::Result<> restored = history.restore(retick::Tick{4}, world); !restored) {
        std::cerr << restored.error().message << '\n';
        return 1;
    }
    play(world, retick::Tick{4}, history);
    std::cout << "after the rollback: " << hash(world) << " and " << hash(theirs) << '\n';

    return guessed_wrong && hash(world) == hash(theirs) ? 0 : 1;
}
