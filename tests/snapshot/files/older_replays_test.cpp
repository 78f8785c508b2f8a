// Replays whose hashes rest on what is no longer the default.
#include "helpers.hpp"
#include "support/file_forge.hpp"

#include <retick/snapshot/detail/other_hashes.hpp>

#include <bit>

namespace older_replays_test {

using namespace retick;
using namespace files;

struct Heat {
    float degrees = 0;
};
RETICK_COMPONENT(Heat, degrees);

struct Oven {
    explicit Oven(PoolLayout pools) : schema(builder.build({.pools = pools})) {}

    [[nodiscard]] Simulation simulation(float first_heat) const {
        return [first_heat, all = all](World& world, const StepContext<None>& context) {
            world.each(all, [&](Entity entity, const Heat&) {
                if ((entity.index + context.tick().value) % 3 == 0) {
                    world.destroy(entity);
                }
            });
            world.create(Heat{first_heat});
        };
    }

    /// Records 20 steps, and calls `visit` with the world after each.
    Bytes record(Simulation step, const std::function<void(const World&)>& visit) const {
        const Folder folder;
        World world{schema};
        auto writer =
            ReplayWriter::create(folder / "oven", step, {.key_frame_interval = 8, .compress = false});
        writer->start(world);
        for (TickInputs inputs = step.first_inputs(1); world.tick() < Tick{20}; inputs.next_tick()) {
            step.step(world, inputs);
            writer->record(inputs, world);
            visit(world);
        }
        EXPECT_TRUE(succeeds(writer->finish()));
        return read_file(folder / "oven");
    }

    SchemaBuilder builder;
    Filter<const Heat> all = builder.filter<const Heat>();
    Schema schema;
};

Result<Hash> play(const Bytes& file, const Schema& schema, const Simulation& step) {
    auto player = ReplayPlayer::from_bytes(file, schema, step);
    Result<> result = player ? Result<>{} : player.error();
    while (result && !player->at_end()) {
        result = player->step();
    }
    return result ? Result<Hash>{hash(player->world())} : result.error();
}

TEST(OlderReplays, PlayInTheLayoutThatTheyRecorded) {
    const std::array ovens{Oven{PoolLayout::packed}, Oven{PoolLayout::by_entity}};
    for (std::size_t i = 0; i < 2; ++i) {
        Hash last;
        const Bytes file =
            ovens[i].record(ovens[i].simulation(1), [&](const World& world) { last = hash(world); });
        const Result<Hash> played = play(file, ovens[1 - i].schema, ovens[1 - i].simulation(1));
        ASSERT_TRUE(succeeds(played));
        EXPECT_EQ(*played, last);
    }
}

TEST(OlderReplays, PlayIfTheirHashesTellNansApart) {
    const Oven oven{PoolLayout::packed};
    const Simulation step = oven.simulation(std::bit_cast<float>(0xFFC0'0000U));
    std::vector<std::pair<Bytes, Bytes>> hashes;
    std::vector<support::Record> records = support::records_of(oven.record(step, [&](const World& world) {
        hashes.emplace_back(to_bytes(hash(world).value),
                            to_bytes(detail::hash_with_nan_bits(World{world}).value));
    }));
    std::size_t replaced = 0;
    for (support::Record& record : records) {
        for (const auto& [today, earlier] : hashes) {
            if (const auto found = std::ranges::search(record.stored.bytes, today);
                found && today != earlier) {
                std::ranges::copy(earlier, found.begin());
                ++replaced;
            }
        }
    }
    ASSERT_EQ(replaced, 20U);
    const Bytes file = support::forge_file(support::replay_kind, records);
    EXPECT_TRUE(succeeds(play(file, oven.schema, step)));
    EXPECT_TRUE(fails(play(file, oven.schema, oven.simulation(1)), ErrorCode::mismatch, "tick 1 differs"));
}

} // namespace older_replays_test
