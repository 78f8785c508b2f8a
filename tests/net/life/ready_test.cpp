// Readiness, and what else a lobby keeps or clears between matches.
#include "net/support/migrating_match.hpp"

namespace ready_test {

using namespace rig;
using Kind = Notice::Kind;

struct ReadyLobby : Rig {
    explicit ReadyLobby(HostOptions options = {}, int clients = 2) : Rig(at_80_ms) {
        keeps_records = false;
        options.match = {.players = 4, .end_tick = Tick{40}};
        options.lobby = true;
        host(options);
        for (int client = 0; client < clients; ++client) {
            admit(join());
        }
        for (Node& node : nodes) {
            node.after_update = [&node] { EXPECT_TRUE(!node->all_ready() || node->start()); };
        }
        run_for(500ms);
    }

    void all_say_ready() {
        for (Node& node : nodes) {
            EXPECT_TRUE(!node.is_there() || node->local_players().empty() || node->set_ready(true));
        }
    }
    [[nodiscard]] std::size_t matches() const { return nodes.back().notices_of(Kind::finished).size(); }
    [[nodiscard]] auto ready_peers() const {
        return std::ranges::count(nodes.back()->roster(), true, &PeerInfo::is_ready);
    }
};

TEST(Ready, StartsOneMatchEachTimeAlsoUnderADedicatedHostAndBesideASpectator) {
    for (const int own_players : {0, 1}) {
        ReadyLobby lobby{{.local_players = own_players}};
        lobby.admit(lobby.join({.local_players = 0}));
        for (std::size_t round = 1; round <= 3; ++round) {
            lobby.all_say_ready();
            lobby.run_for(10s);
            EXPECT_EQ(lobby.matches(), round);
            EXPECT_EQ(lobby.ready_peers(), 0);
        }
    }
}

TEST(Ready, IsShownToAllAndCanBeTakenBack) {
    ReadyLobby lobby;
    ASSERT_TRUE(lobby[0]->set_ready(true) && lobby[1]->set_ready(true));
    lobby.run_for(1s);
    EXPECT_EQ(lobby.ready_peers(), 2);
    ASSERT_TRUE(lobby[1]->set_ready(false));
    lobby.run_for(1s);
    ASSERT_TRUE(lobby[2]->set_ready(true));
    lobby.run_for(3s);
    EXPECT_EQ(lobby.ready_peers(), 2);
    EXPECT_EQ(lobby.matches(), 0U);
}

TEST(Ready, MayBeSaidBeforeBeingAdmittedAndWaitsForStartWith) {
    ReadyLobby lobby{{.local_players = 0, .start_with = 2}, 0};
    for (std::size_t players = 1; players <= 2; ++players) {
        ASSERT_TRUE(lobby.join()->set_ready(true));
        lobby.run_for(5s);
        EXPECT_EQ(lobby.matches(), players - 1);
    }
}

TEST(Ready, ForAMatchThatIsReplacedDoesNotCountEvenIfItIsStillOnItsWay) {
    for (int later = 0; later < 200; later += 20) {
        ReadyLobby lobby;
        ASSERT_TRUE(lobby[1]->set_ready(true) && lobby[2]->set_ready(true));
        lobby.run_for(std::chrono::milliseconds{later});
        ASSERT_TRUE(lobby.set_match(lobby[0]->settings()) && lobby[0]->set_ready(true));
        EXPECT_FALSE(lobby[0]->all_ready());
        lobby.run_for(3s);
        EXPECT_EQ(lobby.ready_peers(), 1);
    }
}

TEST(Ready, AfterAFinishIsForWhateverMatchComesNext) {
    ReadyLobby lobby;
    for (Node& node : lobby.nodes) {
        node.after_update = [&] {
            if (std::ranges::count(node->notices(), Kind::finished, &Notice::kind) != 0) {
                EXPECT_TRUE(node->set_ready(true));
                EXPECT_TRUE(!node->is_host() || lobby.set_match(node->settings()));
            }
            EXPECT_TRUE(!node->all_ready() || node->start());
        };
    }
    lobby.all_say_ready();
    EXPECT_TRUE(lobby.run_until([&] { return lobby.matches() == 3; }, 10s));
}

TEST(Ready, LetsTheHeirOfAHostThatWentAtTheFinishStartARematch) {
    for (const bool crashes : {false, true}) {
        for (int later = 0; later <= 300; later += 50) {
            SCOPED_TRACE(std::to_string(later) + (crashes ? " ms, crash" : " ms"));
            ReadyLobby lobby{{.migrate_host = true}};
            lobby.all_say_ready();
            ASSERT_TRUE(lobby.run_to(lobby[0], 40));
            lobby.run_for(std::chrono::milliseconds{later});
            crashes ? lobby[0].crash() : lobby[0]->leave();
            lobby.run_for(15s);
            lobby.all_say_ready();
            EXPECT_TRUE(lobby.run_until([&] { return lobby.matches() == 2; }, 5s));
        }
    }
}

TEST(Ready, IsRefusedInAMatchAndASecondStartIsNot) {
    ReadyLobby lobby;
    while (lobby[0]->state() == SessionState::waiting) {
        ASSERT_TRUE(lobby[0]->start());
        lobby.run_for(10ms);
    }
    EXPECT_FALSE(lobby[0]->start());
    EXPECT_FALSE(lobby[0]->set_ready(true));
    lobby.run_for(5s);
    EXPECT_EQ(lobby.matches(), 1U);
}

TEST(BetweenMatches, HostCommandsWaitUntilAMatchHasUsedThem) {
    Rig rig{at_80_ms};
    Node& host = rig.host({.match = {.end_tick = Tick{40}}, .lobby = true});
    Node& client = rig.admit(rig.join());
    const auto give = [&](std::uint8_t number) { ASSERT_TRUE(host->send_host_command(to_bytes(number))); };
    for (std::size_t played = 1; played <= 2; ++played) {
        for (std::uint8_t number = 0; number < 2; ++number) {
            give(number);
            ASSERT_TRUE(rig.set_match(host->settings()));
            rig.run_for(500ms);
        }
        give(2);
        ASSERT_TRUE(host->start());
        ASSERT_TRUE(rig.run_until([&] { return host.notices_of(Kind::finished).size() == played; }));
        std::vector<std::byte> applied;
        for (const Command command : client.confirmed.at(Tick{}).inputs.host_commands()) {
            applied.push_back(command.bytes()[0]);
        }
        EXPECT_EQ(applied, (std::vector{std::byte{0}, std::byte{1}, std::byte{2}}));
    }
}

TEST(BetweenMatches, TheEntitiesOfTheLastOneVanish) {
    Rig rig{at_80_ms, {.rocks = 30}};
    rig.host({.match = {.end_tick = Tick{60}}, .local = {.track_entities = true}, .lobby = true});
    rig.admit(rig.join({.local = {.track_entities = true}}));
    rig.run_for(0s);
    std::array<std::set<Entity>, 2> sprites;
    ASSERT_TRUE(rig.set_match(rig[0]->settings())); // so that the sprites begin with a match
    for (const std::size_t i : {0U, 1U}) {
        rig[i].after_update = [&, i] {
            for (const Entity entity : rig[i]->entity_changes().vanished) {
                sprites.at(i).erase(entity);
            }
            for (const Entity entity : rig[i]->entity_changes().appeared) {
                EXPECT_TRUE(sprites.at(i).insert(entity).second);
            }
        };
    }
    for (std::size_t played = 1; played <= 2; ++played) {
        ASSERT_TRUE(rig[0]->start());
        ASSERT_TRUE(rig.run_until([&] { return rig[0].notices_of(Kind::finished).size() == played; }));
        rig.rules.rocks = 3;
        ASSERT_TRUE(rig.set_match(rig[0]->settings()));
        rig.run_for(1s);
        EXPECT_EQ(sprites[0].size(), rig[0]->world().size());
        EXPECT_EQ(sprites[1], sprites[0]);
    }
}

TEST(PauseKey, TogglesAtAnyIntervalAndNamesWhoAsked) {
    for (const Time interval : {0ms, 20ms, 100ms, 200ms, 400ms}) {
        for (const int presses : {2, 3, 4, 5}) {
            Rig rig{at_80_ms};
            Node& host = rig.fill({});
            ASSERT_TRUE(rig.run_to(host, 30));
            for (int press = 0; press < presses; ++press) {
                ASSERT_TRUE(host->set_paused(!host->paused_on(), PeerId{1}));
                rig.run_for(interval);
            }
            rig.run_for(1s);
            const Tick before = rig[1]->world().tick();
            rig.run_for(1s);
            ASSERT_EQ(rig[1]->world().tick() == before, presses % 2 == 1);
            ASSERT_EQ(rig[1]->paused_on().has_value(), presses % 2 == 1);
            EXPECT_TRUE(presses % 2 == 0 || rig[1].notices_of(Kind::paused).back().peer == PeerId{1});
        }
    }
}

} // namespace ready_test
