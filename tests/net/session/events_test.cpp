// What the code that draws is told: events, and the entities that come and go.
#include "net/support/match_harness.hpp"

#include <gmock/gmock.h>

#include <set>

namespace events_test {

using namespace rig;
using test_game::Bullet;
using test_game::Shot;

using Shots = std::multiset<std::pair<Tick, Shot>>;

Shots offline_shots(const Node& node) {
    World world = test_game::make_world({});
    Simulation simulation = test_game::make_simulation({});
    Shots shots;
    for (const auto& [tick, record] : node.confirmed) {
        EventList events;
        simulation.step(world, record.inputs, {.events = &events});
        for (const auto event : events) {
            shots.emplace(tick, event.as<Shot>().value());
        }
    }
    return shots;
}

/// Follows each event through its stages.
struct Listener {
    void listen(const Session& session) {
        for (const GameEvent& event : session.events()) {
            const std::pair shot{event.tick, event.as<Shot>().value()};
            EXPECT_FALSE(raised.contains(shot)) << "raised twice";
            EXPECT_TRUE(open.emplace(event.id, shot).second);
            raised.insert(shot);
        }
        for (const GameEvent& event : session.events(EventStage::corrected)) {
            auto& [tick, shot] = open.at(event.id);
            EXPECT_EQ(tick, event.tick);
            raised.erase(raised.find({tick, shot}));
            shot = event.as<Shot>().value();
            raised.emplace(tick, shot);
        }
        for (const EventStage stage : {EventStage::confirmed, EventStage::cancelled}) {
            for (const GameEvent& event : session.events(stage)) {
                EXPECT_EQ(open.at(event.id), std::pair(event.tick, event.as<Shot>().value()));
                (stage == EventStage::confirmed ? confirmed : cancelled)
                    .insert(open.extract(event.id).mapped());
            }
        }
    }

    std::map<std::uint64_t, std::pair<Tick, Shot>> open;
    Shots raised;
    Shots confirmed;
    Shots cancelled;
};

TEST(Events, AreRaisedOnceAndThenConfirmedOrCancelled) {
    for (const int window : {0, 8}) {
        Rig rig{bad_network};
        rig.fill({.players = 4, .prediction_window = window, .end_tick = Tick{500}});
        Listener listener;
        rig[1].after_update = [&] { listener.listen(*rig[1].session); };
        ASSERT_TRUE(rig.finishes());
        EXPECT_TRUE(listener.open.empty());
        EXPECT_EQ(listener.confirmed, offline_shots(rig[1]));
        EXPECT_GT(listener.confirmed.size(), 400U);
        EXPECT_EQ(listener.cancelled.empty(), window == 0);
    }
}

TEST(Events, ThatAreStillPredictedWhenANewHostOffersTheMatchAgainAreCancelled) {
    Rig rig{good_network, {.change_every = 1}};
    rig.host({.match = {.players = 4, .end_tick = Tick{600}}, .migrate_host = true});
    for (int i = 0; i < 3; ++i) {
        rig.admit(rig.join());
    }
    Listener listener;
    rig[3].after_update = [&] { listener.listen(*rig[3].session); };
    ASSERT_TRUE(rig.run_to(rig[3], 100));
    rig[0].crash();
    rig.run_for(300ms);
    ASSERT_FALSE(listener.open.empty());
    const auto predicted = listener.open;
    rig[3].next_frame += 3s; // the others go on without it
    ASSERT_TRUE(rig.run_out());
    EXPECT_EQ(rig[3].notices_of(Notice::Kind::match_changed).size(), 1U);
    EXPECT_EQ(rig[3].reason(), EndReason::finished);
    EXPECT_TRUE(listener.open.empty());
    EXPECT_TRUE(listener.cancelled.contains(predicted.rbegin()->second));
}

TEST(Events, ThatAreStillPredictedWhenTheSessionEndsAreCancelled) {
    Rig rig{bad_network, {.change_every = 1}};
    rig.fill({.players = 4});
    Listener listener;
    rig[1].after_update = [&] { listener.listen(*rig[1].session); };
    ASSERT_TRUE(rig.run_to(rig[1], 50));
    rig[0].crash();
    rig.run_for(1s);
    ASSERT_FALSE(listener.open.empty());
    ASSERT_TRUE(rig.run_out());
    EXPECT_TRUE(listener.open.empty());
}

/// Keeps a sprite for each entity, from the reported changes alone.
struct Sprites {
    /// A bullet's birth can be told from its values, and so can the rest of what it was born with.
    static std::uint64_t identity(const World& world, Entity entity) {
        const Bullet* bullet = world.try_get<Bullet>(entity);
        if (bullet == nullptr) {
            return 0;
        }
        return static_cast<std::uint64_t>(world.tick().value + bullet->life) << 40U |
               std::uint64_t{bullet->x} << 8U | bullet->owner.index;
    }

    void follow(const Session& session) {
        const World& world = session.world();
        const EntityChanges changes = session.entity_changes();
        for (const Entity entity : changes.vanished) {
            ASSERT_EQ(shown.erase(entity), 1U);
        }
        for (const Entity entity : changes.appeared) {
            ASSERT_TRUE(shown.emplace(entity, identity(world, entity)).second);
        }
        for (const Entity entity : changes.replaced) {
            const std::uint64_t before = std::exchange(shown.at(entity), identity(world, entity));
            needless += before == shown.at(entity) && before != 0 ? 1 : 0;
            ++replaced;
        }
        ASSERT_EQ(shown.size(), session.state() == SessionState::connecting ? 0 : world.size());
        for (const auto& [entity, drawn_as] : shown) {
            ASSERT_TRUE(world.alive(entity));
            ASSERT_EQ(drawn_as, identity(world, entity));
        }
    }

    std::map<Entity, std::uint64_t> shown;
    int replaced = 0;
    int needless = 0;
};

TEST(EntityChanges, KeepSpritesOnTheRightEntitiesThroughRollbacksAJoinAndAResync) {
    Rig rig{bad_network, {.change_every = 3, .rocks = 150}};
    const LocalOptions local{.track_entities = true};
    rig.host(
        {.match = {.players = 4, .end_tick = Tick{500}, .resync = true}, .start_with = 3, .local = local});
    rig.join({.local = local});
    rig.join_faulty(Tick{200}, {.local = local});
    std::array<Sprites, 4> sprites;
    const auto follow = [&](std::size_t peer) {
        rig[peer].after_update = [&, peer] { sprites[peer].follow(*rig[peer].session); };
    };
    follow(0);
    follow(1);
    follow(2);
    ASSERT_TRUE(rig.run_to(rig[0], 100));
    rig.join({.local = local});
    follow(3);

    ASSERT_TRUE(rig.finishes());
    EXPECT_GT(sprites[1].replaced, 20);
    EXPECT_EQ(sprites[0].needless + sprites[1].needless, 0);
}

TEST(EntityChangesDeathTest, MustBeAskedFor) {
    Rig rig;
    EXPECT_DEATH(void(rig.host({})->entity_changes()), "track_entities");
}

} // namespace events_test
