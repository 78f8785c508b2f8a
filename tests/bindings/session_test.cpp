#include "c/coins.h"
#include "cpp/coins.hpp"
#include "support.hpp"

#include <retick/net/sync_test.hpp>
#include <retick/snapshot/hash.hpp>

#include <unistd.h>

#include <deque>
#include <filesystem>

namespace session_test {

using namespace support;

std::uint64_t offline_hash(int players, int ticks) {
    retick::SyncTest test{coins::make_game(), {.players = players}};
    EXPECT_TRUE(test.run(ticks));
    return retick::hash(test.world()).value;
}

class CSession : public testing::Test {
protected:
    CSession() {
        retick_world* made = nullptr;
        EXPECT_OK(make_coins(&game, &made));
        start.reset(made);
        match.end_tick = 120;
    }

    Owned<retick_transport> endpoint(bool is_host, const char* key) {
        Owned<retick_transport> plain{
            result_of<retick_transport*>(retick_network_endpoint, network.get(), is_host),
            retick_transport_free};
        return {result_of<retick_transport*>(retick_transport_encrypt, plain.get(), is_host, key),
                retick_transport_free};
    }

    /// Its transports are freed first, which they may be.
    void connect(const retick_game& client_game) {
        const std::string key(64, 'a');
        host.reset(result_of<retick_session*>(retick_session_host, endpoint(true, key.c_str()).get(), &game,
                                              &match, nullptr));
        client.reset(result_of<retick_session*>(retick_session_join, endpoint(false, key.c_str()).get(),
                                                &client_game, nullptr));
    }

    /// Returns the errors of the client's updates.
    std::vector<std::string> play(int frames) {
        std::vector<std::string> errors;
        for (int frame = 0; frame < frames; ++frame) {
            const auto now = result_of<double>(retick_network_advance, network.get(), 1.0 / 60);
            EXPECT_OK(retick_session_update(host.get(), now));
            if (retick_session_update(client.get(), now) != RETICK_OK) {
                errors.emplace_back(retick_error());
            }
        }
        return errors;
    }

    static const retick_session_status& status_of(const Owned<retick_session>& session) {
        return *result_of<const retick_session_status*>(retick_session_get_status, session.get());
    }

    retick_game game{};
    retick_match match{sizeof match};
    retick_conditions line{sizeof line, 1, 0.04, 0.01, 0.1};
    Owned<retick_world> start{nullptr, retick_world_free};
    Owned<retick_network> network{result_of<retick_network*>(retick_network_new, &line), retick_network_free};
    Owned<retick_session> host{nullptr, retick_session_free};
    Owned<retick_session> client{nullptr, retick_session_free};
};

TEST_F(CSession, AnEncryptedMatchEndsOnTheHashOfTheCppGame) {
    EXPECT_OK(retick_sync_test(&game, 60, nullptr));
    connect(game);
    EXPECT_THAT(play(600), testing::IsEmpty());
    EXPECT_EQ(status_of(client).end_reason, RETICK_END_FINISHED);
    EXPECT_GT(status_of(client).rollbacks, 0U);
    EXPECT_EQ(hash_of(status_of(client).confirmed_world), offline_hash(2, 120));
    EXPECT_EQ(hash_of(status_of(host).confirmed_world), offline_hash(2, 120));
}

/// One end of a stand-in for Steam's message queue, which loses every tenth unreliable message.
struct QueueEnd {
    struct Mail {
        retick_transport_event_kind kind;
        retick_channel channel;
        std::string bytes;
    };

    Owned<retick_transport> open() {
        const retick_carrier carrier{
            .size = sizeof carrier,
            .user = this,
            .poll = [](void* user, double, retick_transport_event* event) -> retick_status {
                QueueEnd& end = *static_cast<QueueEnd*>(user);
                if (end.inbox.empty()) {
                    return RETICK_NONE;
                }
                end.last = end.inbox.front();
                end.inbox.pop_front();
                *event = {{end.last.bytes.data(), end.last.bytes.size()}, 7, end.last.kind, end.last.channel};
                return RETICK_OK;
            },
            .send = [](void* user, std::uint64_t, retick_channel channel, const void* bytes,
                       std::size_t size) -> retick_status {
                QueueEnd& end = *static_cast<QueueEnd*>(user);
                if (channel != RETICK_CHANNEL_INPUT || ++end.sent % 10 != 0) {
                    end.other->inbox.push_back(
                        {RETICK_TRANSPORT_MESSAGE, channel, {static_cast<const char*>(bytes), size}});
                }
                return RETICK_OK;
            },
            .disconnect = [](void* user, std::uint64_t) -> retick_status {
                static_cast<QueueEnd*>(user)->other->inbox.push_back({RETICK_TRANSPORT_DISCONNECTED});
                return RETICK_OK;
            },
            .release = [](void* user) -> retick_status {
                static_cast<QueueEnd*>(user)->is_released = true;
                return RETICK_OK;
            }};
        return {result_of<retick_transport*>(retick_transport_new, &carrier), retick_transport_free};
    }

    QueueEnd* other = nullptr;
    std::deque<Mail> inbox{{RETICK_TRANSPORT_CONNECTED}};
    Mail last{};
    int sent = 0;
    bool is_released = false;
};

TEST_F(CSession, AMatchOnTheGamesOwnTransportEndsOnTheHashOfTheCppGame) {
    QueueEnd near;
    QueueEnd far{&near};
    near.other = &far;
    match.lockstep = true;
    host.reset(result_of<retick_session*>(retick_session_host, near.open().get(), &game, &match, nullptr));
    client.reset(result_of<retick_session*>(retick_session_join, far.open().get(), &game, nullptr));
    EXPECT_THAT(play(600), testing::IsEmpty());
    EXPECT_EQ(hash_of(status_of(client).confirmed_world), offline_hash(2, 120));
    EXPECT_EQ(std::pair(status_of(client).match->prediction_window, status_of(client).match->tick_rate),
              std::pair(0, 60));
    EXPECT_FALSE(far.is_released);
    host.reset();
    client.reset();
    EXPECT_TRUE(far.is_released);
}

TEST_F(CSession, AFailingStepEndsItsPeerAndTheOthersPlayOn) {
    retick_game failing = game;
    failing.user = &game;
    failing.step = [](void* user, retick_world* world, const retick_step* step) {
        return step->tick == 50 ? retick_fail("out of mana")
                                : static_cast<retick_game*>(user)->step(nullptr, world, step);
    };
    connect(failing);
    EXPECT_THAT(play(600), testing::ElementsAre("out of mana"));
    EXPECT_EQ(status_of(client).end_reason, RETICK_END_GAME_ERROR);
    EXPECT_EQ(status_of(host).end_reason, RETICK_END_FINISHED);
}

TEST_F(CSession, ACallbackCanNeitherFreeNorUpdateItsSession) {
    retick_game meddling = game;
    meddling.user = &client;
    meddling.input = [](void* user, std::int32_t, std::int64_t, void*) {
        retick_session* const session = static_cast<Owned<retick_session>*>(user)->get();
        EXPECT_ERROR(retick_session_update(session, 0), RETICK_ERROR_MISUSE, "in use");
        return retick_session_free(session);
    };
    connect(meddling);
    EXPECT_THAT(play(300), testing::ElementsAre(testing::HasSubstr("in use")));
}

TEST_F(CSession, ItsWorldsFollowItAndAreGoneWithIt) {
    struct Seen {
        const retick_world* world = nullptr;
        std::int64_t tick = 0;
    } seen;
    retick_game watching = game;
    watching.user = &seen;
    watching.input = [](void* user, std::int32_t, std::int64_t, void*) {
        Seen& last = *static_cast<Seen*>(user);
        return retick_world_tick(last.world, &last.tick);
    };
    connect(watching);
    seen.world = status_of(client).confirmed_world;
    EXPECT_THAT(play(600), testing::IsEmpty());
    EXPECT_GT(seen.tick, 100);
    EXPECT_EQ(result_of<std::int64_t>(retick_world_tick, seen.world), 120);

    auto* const forced = const_cast<retick_world*>(seen.world);
    EXPECT_ERROR(retick_world_set_tick(forced, 0), RETICK_ERROR_MISUSE, "only be read");
    EXPECT_ERROR(retick_world_free(forced), RETICK_ERROR_MISUSE, "only lent");
    client.reset();
    EXPECT_ERROR(retick_world_tick(seen.world, &seen.tick), RETICK_ERROR_MISUSE, "no longer lent");
}

TEST_F(CSession, NeitherMovesOnNorIsFreedUnderALoopOverItsWorld) {
    const auto all = result_of<const retick_filter*>(retick_filter_describe, nullptr, 0U, false);
    const auto world = make_world({.filters = &all, .filter_count = 1});
    game.world = world.get();
    game.step = [](void*, retick_world*, const retick_step*) -> retick_status { return RETICK_OK; };
    connect(game);
    auto loop = result_of<retick_loop>(retick_loop_begin, world.get(), all);
    EXPECT_THAT(play(60), testing::IsEmpty());
    EXPECT_ERROR(retick_world_free(world.get()), RETICK_ERROR_MISUSE, "a loop over this world is open");
    EXPECT_OK(retick_loop_end(loop));

    loop = result_of<retick_loop>(retick_loop_begin_reading, status_of(client).world, all);
    EXPECT_THAT(play(1), testing::ElementsAre(testing::HasSubstr("a loop over this world is open")));
    EXPECT_ERROR(retick_session_free(client.get()), RETICK_ERROR_MISUSE, "a loop over this world is open");
    EXPECT_OK(retick_loop_end(loop));
    EXPECT_THAT(play(600), testing::IsEmpty());
    EXPECT_EQ(status_of(client).end_reason, RETICK_END_FINISHED);
}

TEST_F(CSession, ARecordingAtAnotherTickRatePlaysBack) {
    const std::string path = testing::TempDir() + "retick-c-" + std::to_string(getpid()) + ".replay";
    game.step = [](void*, retick_world* world, const retick_step* step) {
        retick_entity made{};
        return step->tick_rate == 30 ? retick_create(world, &made) : retick_fail("the wrong tick rate");
    };
    const Owned<retick_world> world{result_of<retick_world*>(retick_world_clone, game.world),
                                    retick_world_free};
    const Owned<retick_inputs> inputs{result_of<retick_inputs*>(retick_inputs_new, game.input_type, 2),
                                      retick_inputs_free};
    auto* const writer =
        result_of<retick_replay_writer*>(retick_replay_writer_new, path.c_str(), game.input_type, 30);
    const retick_step_options options{sizeof options, 30};
    EXPECT_OK(retick_replay_writer_start(writer, world.get()));
    for (int tick = 0; tick < 5; ++tick) {
        EXPECT_OK(retick_game_step(&game, world.get(), inputs.get(), &options));
        EXPECT_OK(retick_replay_writer_record(writer, inputs.get(), world.get()));
        EXPECT_OK(retick_inputs_next_tick(inputs.get()));
    }
    EXPECT_OK(retick_replay_writer_free(writer));

    const Owned<retick_replay_player> player{
        result_of<retick_replay_player*>(retick_replay_player_new, path.c_str(), &game),
        retick_replay_player_free};
    std::filesystem::remove(path);
    EXPECT_OK(retick_replay_player_seek(player.get(), 5));
    EXPECT_EQ(retick_replay_player_step(player.get()), RETICK_NONE);
    EXPECT_EQ(hash_of(result_of<const retick_world*>(retick_replay_player_world, player.get())),
              hash_of(world.get()));
    const retick_sync_test_options test{.size = sizeof test, .tick_rate = 30};
    EXPECT_OK(retick_sync_test(&game, 20, &test));
}

TEST_F(CSession, BadSettingsAreErrors) {
    retick_session* session = nullptr;
    retick_transport* transport = nullptr;
    const auto carrier = endpoint(true, std::string(64, '0').c_str());
    match.players = 1000;
    EXPECT_LT(retick_session_host(carrier.get(), &game, &match, nullptr, &session), 0);
    EXPECT_THAT(retick_error(), testing::HasSubstr("1000"));
    EXPECT_ERROR(retick_transport_encrypt(carrier.get(), true, "abc", &transport),
                 RETICK_ERROR_INVALID_ARGUMENT, "64");
    EXPECT_ERROR(retick_webrtc_host("", nullptr, &transport), RETICK_ERROR_INVALID_ARGUMENT, "ws");
    EXPECT_EQ(session, nullptr);
    EXPECT_EQ(transport, nullptr);
}

} // namespace session_test
