// The save and the replay of 1.0. It writes new.save and new.replay into the current folder, and reads both
// those and the released ones in the folder that is its argument, which this program wrote at the release.
#include "print.hpp"
#include "space_game.hpp"

#include <retick/core/bytes.hpp>
#include <retick/snapshot/file.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/migration.hpp>
#include <retick/snapshot/replay.hpp>
#include <retick/snapshot/save.hpp>

using namespace retick;

// What a later build of the game makes of Ship and Shot.
struct Vessel {
    PlayerId pilot;
    std::int32_t size = 0;
    std::int32_t armour = 50;
};
RETICK_COMPONENT(Vessel, pilot, size, armour);

struct Hold {
    std::int32_t items = 0;
};
RETICK_COMPONENT(Hold, items);

namespace {

const FileLimits limits{.max_file_size = 1U << 20U, .max_data_size = 1U << 20U};

void write_files() {
    Space space = make_space();
    World world{space.schema};
    const GameInfo game{.version = "1.0", .data = to_bytes(Load{77})};
    Result<ReplayWriter> writer = ReplayWriter::create("new.replay", space.simulation,
                                                       ReplayOptions{.game = game,
                                                                     .tick_rate = 30,
                                                                     .key_frame_interval = 40,
                                                                     .flush_interval = 16,
                                                                     .compress = false});
    writer->start(world);
    TickInputs inputs = space.simulation.first_inputs(max_ships);
    inputs.set_status(PlayerId{9}, PlayerStatus::absent);
    while (world.tick() < Tick{60}) {
        if (world.tick() == Tick{20}) {
            inputs.set_status(PlayerId{9}, PlayerStatus::joined);
            inputs.set_status(PlayerId{2}, PlayerStatus::left);
            inputs.add_command(PlayerId{15}, Load{4});
            inputs.add_command(PlayerId{0}, to_bytes(Pad{1, true}));
        }
        for (const PlayerId player : inputs.players()) {
            inputs.set_input(player, pad_of(player, world.tick()));
        }
        space.simulation.step(world, inputs, {.tick_rate = 30});
        writer->record(inputs, world);
        inputs.next_tick();
    }
    print("recording", static_cast<bool>(writer->status()));
    print("finished", static_cast<bool>(writer->finish()), hash(world));
    print("saved",
          static_cast<bool>(save_world("new.save", world, SaveOptions{.game = game, .compress = false})));

    const std::vector<std::byte> bytes = *world_to_bytes(world, {.game = game});
    World loaded{space.schema};
    print("from bytes", world_from_bytes(bytes, loaded)->is_exact(), *game_info_from_bytes(bytes) == game);
    print("cut short", world_from_bytes(std::span{bytes}.first(bytes.size() / 2), loaded).error().code);
    print("not a replay", static_cast<bool>(ReplayPlayer::from_bytes(bytes, space.schema, space.simulation)));
    print("kept", hash(loaded));
}

void read_save(const std::filesystem::path& path) {
    const GameInfo game = *read_game_info(path, limits);
    World world{make_space().schema};
    const LoadReport report = *load_world(path, world);
    print("save", game.version, from_bytes<Load>(game.data)->item, report.is_exact(), world.tick(),
          hash(world));

    World later{SchemaBuilder{}.components<Body, Vessel, Hold, Frozen>().singletons<Scores>().build(
        {.pools = PoolLayout::packed})};
    print("without rules", load_world(path, later).error().code == ErrorCode::mismatch);
    Migration migration;
    migration.rename("Ship", "Vessel")
        .rename("Vessel.owner", "pilot")
        .convert("Vessel.size", [](float size) { return static_cast<std::int32_t>(size * 2); })
        .extract("Vessel.cargo",
                 [](World& into, Entity entity, const InlineVector<std::int16_t, 4>& cargo) {
                     return into.set(entity, Hold{static_cast<std::int32_t>(cargo.size())});
                 })
        .drop("Shot")
        .drop_unmatched();
    const LoadReport changes =
        *load_world(path, later, LoadOptions{.migration = migration, .limits = limits});
    const Entity last = later.singleton<Scores>().ships.back();
    const Vessel vessel = later.get<Vessel>(last);
    print("migrated", hash(later), vessel.pilot, vessel.size, vessel.armour, later.get<Hold>(last).items,
          changes.added.empty(), changes.dropped.empty(), changes.changed.empty());
}

void read_replay(const std::filesystem::path& path) {
    const Space space = make_space(SchemaOptions{}.pools); // not the recorded layout
    ReplayPlayer player = *ReplayPlayer::open(path, space.schema, space.simulation, limits);
    print("replay", player.first_tick(), player.last_tick(), player.tick_rate(), player.is_cut_short());
    EventList events;
    while (!player.at_end() && player.step(&events)) {
    }
    print("played", hash(player.world()), events.size(), player.inputs().players().mask());
    print("past the end", player.step().error().code == ErrorCode::not_found);
    print("seek", static_cast<bool>(player.seek(Tick{45})));
    print("at 45", hash(player.world()));
}

} // namespace

int main(int count, char** arguments) {
    if (count != 2) {
        return 2;
    }
    write_files();
    read_save("new.save");
    read_replay("new.replay");
    const std::filesystem::path released = arguments[1];
    read_save(released / "released.save");
    read_replay(released / "released.replay");
}
