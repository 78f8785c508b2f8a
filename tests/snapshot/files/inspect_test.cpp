// Runs the retick-inspect program.
#ifdef RETICK_INSPECT

#include "helpers.hpp"
#include "support/file_forge.hpp"
#include "support/list_types.hpp"

#include <sys/wait.h>

namespace inspect_test {

using namespace retick;
using namespace files;
using support::Blob;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

struct Lobby {
    PlayerSet ready;
};
RETICK_COMPONENT(Lobby, ready);

class Inspect : public testing::Test {
protected:
    Inspect() {
        std::filesystem::copy(fixture("v1.save"), folder / "save");
        std::filesystem::copy(fixture("v1.replay"), folder / "replay");
    }

    /// Both streams, from a run in `folder` that must end with `status`.
    [[nodiscard]] std::string run(const std::string& arguments, int status = 0,
                                  const std::string& before = "") const {
        const int result = std::system(("cd '" + (folder / "").string() + "' && " + before +
                                        "'" RETICK_INSPECT "' " + arguments + " >output 2>&1")
                                           .c_str());
        const Bytes bytes = read_file(folder / "output");
        std::string output{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
        EXPECT_TRUE(WIFEXITED(result) && WEXITSTATUS(result) == status) << result << ": " << output;
        return output;
    }

    void forge(const char* name, const Blob& schema, const Blob& world) const {
        write_file(folder / name,
                   support::forge_file(
                       support::save_kind,
                       {{'G', 0, Blob{}.text("\x1b").u32(0)}, {'S', 0, schema}, {'W', 0, world}, {'E'}}));
    }

    sample::Game game;
    Folder folder;
};

TEST_F(Inspect, InfoGivesTheGamesOwnHashAndTheTypes) {
    EXPECT_THAT(
        run("info save"),
        AllOf(
            StartsWith("kind: \"save\"\nbytes: 863\ngame_version: \"1.0\"\n"),
            HasSubstr("tick: 40\nhash: \"" + to_string(hash(game.world())) + "\"\nentity_count: 3\n"),
            HasSubstr(R"(  - {name: "Place", role: "component", count: 2, type: "Place{x:fixed,y:fixed}"})"),
            HasSubstr("groups:\n  - \"group<Place, Speed>(without<Asleep>)\"\n")));
    EXPECT_THAT(
        run("info replay --json"),
        HasSubstr(
            R"("first_tick": 40, "last_tick": 70, "last_hash": ")" + to_string(hash(played(game, 30))) +
            R"(", "cut_short": false, "tick_rate": 60, "players": 3, "input": "Input{push:i8,spawn:bool}", "key_frames": [40, 60], "jumps": [])"));
}

TEST_F(Inspect, ShowsAndComparesListsWithoutTheGame) {
    World world = support::ListScene{}.world();
    std::filesystem::copy(fixture("v1-lists.save"), folder / "lists");
    EXPECT_THAT(
        run("dump lists"),
        AllOf(HasSubstr(to_string(hash(world))),
              HasSubstr("Army: {squads: [{rank: 3, members: []}, {rank: 4, members: [500, 500, 500]}]}")));
    world.edit(world.get<support::Route>({0, 1}).stops)[1].kind = 8;
    ASSERT_TRUE(succeeds(save_world(folder / "other", world)));
    EXPECT_THAT(run("diff lists other", 1), HasSubstr("entity 0, Route.stops[1].kind: 2 in"));
}

TEST_F(Inspect, HashesAWorldByEntityAsTheGameDoes) {
    World world{
        SchemaBuilder{}.components<sample::Place, sample::Hero>().build({.pools = PoolLayout::by_entity})};
    for (int i = 0; i < 5'000; ++i) {
        i % 7 == 0 ? world.create(sample::Hero{}) : world.create(sample::Place{i, 0});
    }
    ASSERT_TRUE(succeeds(save_world(folder / "by_entity", world)));
    EXPECT_THAT(run("info by_entity"),
                AllOf(HasSubstr("hash: \"" + to_string(hash(world))), HasSubstr("by_entity<Place>")));
}

TEST_F(Inspect, HashesALargeWorldAsTheGameDoes) {
    const sample::Game roomy{20'000};
    World world = roomy.world();
    for (int i = 0; i < 10'000; ++i) {
        world.create(sample::Place{i, 0}, sample::Hero{.brave = i % 3 == 0});
    }
    ASSERT_TRUE(succeeds(save_world(folder / "large", world)));
    EXPECT_THAT(run("info large"), HasSubstr(to_string(hash(world))));
}

TEST_F(Inspect, DumpGivesEveryValue) {
    EXPECT_THAT(run("dump save"), HasSubstr(R"(singletons:
  Numbers: {i8: -8, u16: 65535, u32: 4000000000, i64: -1099511627776, u64: 18446744073709551615, f32: 0.1, f64: -2.5}
  retick::Random: {seed: 7, stream: 9, draws: 0}
entities:
  - index: 0
    generation: 1
    components:
      Asleep: {}
      Hero: {name: "", brave: false, rival: null, items: [], scars: [0, 0]}
)"));
    EXPECT_THAT(
        run("dump --json save"),
        HasSubstr(
            R"({"index": 4, "generation": 2, "components": {"Hero": {"name": "Zo\u00eb\n\"", "brave": true, )"
            R"("rival": {"index": 2, "generation": 1}, "items": [{"rarity": 1, "weight": 70}, )"
            R"({"rarity": 0, "weight": -5}], "scars": [-3, 4]}}}], )"
            R"("next_reused": [{"index": 3, "generation": 2}, {"index": 1, "generation": 2}], )"
            R"("pool_order": {"Hero": [4, 0], "Place": [2, 0], "Speed": [2, 0]}})"
            "\n"));
}

TEST_F(Inspect, DumpGivesAReplaysInputsOrOneKeyFrame) {
    EXPECT_THAT(run("dump replay"), HasSubstr(R"(  - tick: 42
    players:
      - {player: 0, status: "present", input: {push: -1, spawn: true}, commands: ["010203"]}
)"));
    EXPECT_THAT(run("dump replay --tick 60"),
                AllOf(HasSubstr("\nhash: \"" + to_string(hash(played(game, 20)))), Not(HasSubstr("steps:"))));
    EXPECT_THAT(run("dump replay --tick=61", 1), HasSubstr("no world is stored for tick 61"));
}

TEST_F(Inspect, ReadsAReplayOfSixtyFourPlayers) {
    std::filesystem::copy(fixture("v1-wide.replay"), folder / "wide");
    EXPECT_THAT(run("info wide"), HasSubstr("\nplayers: 64\n"));
    EXPECT_THAT(
        run("dump wide"),
        HasSubstr(R"({player: 63, status: "joined", input: {push: 64, spawn: true}, commands: ["07"]})"));
    record_crowds(folder / "other", {16, 17, 63});
    EXPECT_THAT(run("diff wide other", 1), HasSubstr("tick 42"));
}

TEST_F(Inspect, ShowsTheHostsCommands) {
    std::filesystem::copy(fixture("v1-host-commands.replay"), folder / "host");
    EXPECT_THAT(run("dump host"), HasSubstr("host_commands:\n      - \"0708\"\n"));
    EXPECT_THAT(run("info host"), HasSubstr("\nplayers: 1\n"));
}

TEST_F(Inspect, ShowsAPlayerSetAsItsMask) {
    SchemaBuilder builder;
    builder.singletons<Lobby>();
    World world{builder.build()};
    ASSERT_TRUE(succeeds(save_world(folder / "before", world)));
    const Hash before = hash(world);
    world.singleton<Lobby>().ready.insert(PlayerId{63});
    ASSERT_TRUE(succeeds(save_world(folder / "after", world)));
    EXPECT_NE(hash(world), before);
    EXPECT_THAT(run("info after"), HasSubstr("Lobby{ready:retick::PlayerSet{mask:u64}}"));
    EXPECT_THAT(run("diff before after", 1),
                HasSubstr("Lobby.ready.mask: 0 in before, 9223372036854775808 in after"));

    World loaded{world.schema()};
    ASSERT_TRUE(succeeds(load_world(folder / "after", loaded)));
    EXPECT_EQ(loaded.singleton<Lobby>().ready, PlayerSet::from_mask(std::uint64_t{1} << 63U));
}

TEST_F(Inspect, SaysThatAReplayIsCutShort) {
    std::filesystem::resize_file(folder / "replay", std::filesystem::file_size(folder / "replay") - 40);
    EXPECT_THAT(run("info replay"), AllOf(HasSubstr("last_tick: 60"), HasSubstr("cut_short: true")));
}

TEST_F(Inspect, DiffNamesTheField) {
    World world = game.world();
    world.get<sample::Hero>({4, 2}).items[0].weight = 80;
    ASSERT_TRUE(succeeds(save_world(folder / "other", world)));
    EXPECT_EQ(run("diff save replay"), "no differences\n");
    EXPECT_EQ(run("diff save other", 1),
              "tick 40: entity 4, Hero.items[0].weight: 70 in save, 80 in other\n");
    EXPECT_EQ(
        run("diff replay other --json", 1),
        R"({"equal": false, "tick": 40, "differences": [{"kind": "value", "entity": 4, "component": "Hero", )"
        R"("field": "items[0].weight", "first": "70", "second": "80"}], "omitted": 0})"
        "\n");
    EXPECT_THAT(run("diff save other --json --max-differences 0", 1), HasSubstr(R"([], "omitted": 1)"));
}

TEST_F(Inspect, ShowsWhereAReplayJumps) {
    auto writer = ReplayWriter::create(folder / "jumps", game.simulation());
    World world = game.world();
    for (int part = 0; part < 4; ++part) {
        if (part == 2) {
            world.singleton<sample::Numbers>().i8 = 1;
        }
        world.set_tick(world.tick() + (part == 3 ? 7 : 0));
        writer->start(world);
        record_steps(*writer, game, world, 5);
    }
    ASSERT_TRUE(succeeds(writer->finish()));
    EXPECT_THAT(run("info jumps --json"),
                HasSubstr(R"("jumps": [{"from": 50, "to": 50}, {"from": 55, "to": 62}])"));
}

TEST_F(Inspect, DiffFindsWhereTwoReplaysDiverge) {
    const GameInfo info = *read_game_info(folder / "replay");
    const int rate = ReplayPlayer::open(folder / "replay", game.schema, game.simulation())->tick_rate();
    ASSERT_TRUE(succeeds(record_match(folder / "same", 30, {.game = info, .tick_rate = rate})));
    EXPECT_EQ(run("diff replay same"), "no differences\n");
    EXPECT_THAT(run("diff replay same --tick 60", 1), HasSubstr("the second file: no world is stored"));
    ASSERT_TRUE(
        succeeds(record_match(folder / "newer", 30, {.game = {"newer", info.data}, .tick_rate = rate + 1})));
    EXPECT_EQ(run("diff replay newer", 1),
              "the game's version differs\nthe tick rate differs\nthe hashes first differ on tick 41\n");

    auto writer = ReplayWriter::create(folder / "other", game.simulation(),
                                       {.game = info, .tick_rate = rate, .key_frame_interval = 10});
    World world = game.world();
    writer->start(world);
    record_steps(*writer, game, world, 13);
    world.singleton<sample::Numbers>().i8 = 1;
    record_steps(*writer, game, world, 7);
    world.set_tick({61});
    writer->record(TickInputs{3, 2}, world);
    ASSERT_TRUE(succeeds(writer->finish()));
    EXPECT_EQ(run("diff replay other", 1), R"(the ticks: 40 to 70 in replay, 40 to 61 in other
the inputs first differ on tick 60
the hashes first differ on tick 54
tick 60: Numbers.i8: -8 in replay, 1 in other
)");
}

TEST_F(Inspect, EscapesNamesAndStrings) {
    const std::string evil = "\x1b[2J\"\\\n\xc2\x9b\xff\xf0\x9f\x98\x80\xed\xa0\x80";
    const Blob schema = Blob{}
                            .u32(1)
                            .text(evil)
                            .u8(2, 6)
                            .text(evil)
                            .u32(2)
                            .text(evil)
                            .u8(9)
                            .u32(evil.size())
                            .text("f")
                            .u8(3, 4)
                            .u32(1)
                            .text(evil);
    forge("a", schema, Blob{}.u32(0, 0).text(evil).u32(0x7f80'0000));
    forge("b", schema, Blob{}.u32(0, 0).u32(0).zeros(evil.size()).u32(0));
    const std::string in_text = R"(\u001b[2J\"\\\n\u009b\xff\ud83d\ude00\xed\xa0\x80)";
    const std::string in_json = R"("\u001b[2J\"\\\n\u009b\\xff\ud83d\ude00\\xed\\xa0\\x80")";
    EXPECT_THAT(run("dump a"), HasSubstr(in_text + ": {" + in_text + ": \"" + in_text + "\", f: inf}"));
    EXPECT_THAT(run("dump a --json"),
                HasSubstr(in_json + ": {" + in_json + ": " + in_json + ", \"f\": \"inf\"}"));
    const auto is_plain = [](char letter) { return letter == '\n' || (letter >= ' ' && letter <= '~'); };
    for (const std::string& output :
         {run("info a"), run("info a --json"), run("diff a b", 1), run("diff a b --json", 1)}) {
        EXPECT_THAT(output, AllOf(HasSubstr("\\u001b[2J"), testing::Each(testing::Truly(is_plain))));
    }
}

TEST_F(Inspect, RefusesAWorldThatWouldTakeFarMoreMemoryThanItsFile) {
    // 512 pools that each hold only the last of 200,000 entities.
    Blob schema = Blob{}.u32(512);
    Blob world = Blob{}.u32(200'000);
    for (int i = 0; i < 200'000; ++i) {
        world.u32(1);
    }
    world.u32(0);
    for (int i = 0; i < 512; ++i) {
        schema.text(std::to_string(i)).u8(0, 0);
        world.u32(1, 199'999).u8(1);
    }
    forge("wide", schema.u32(0), world);
    EXPECT_THAT(run("info wide --max-size 100", 1), HasSubstr("bytes of memory, and the limit is 209715200"));
    if (!is_sanitized) {
        EXPECT_THAT(run("info wide", 1, "ulimit -v 131072 && ulimit -t 3 && "), HasSubstr("out of memory"));
    }
}

TEST_F(Inspect, BadFilesFailAndWrongUsageIsToldApart) {
    Bytes damaged = read_file(folder / "replay");
    damaged[damaged.size() - 40] ^= std::byte{1};
    write_file(folder / "damaged", damaged);
    EXPECT_THAT(run("dump damaged", 1),
                AllOf(StartsWith("retick-inspect: damaged: "), HasSubstr("checksum")));
    EXPECT_THAT(run("diff save absent", 1), HasSubstr("absent: cannot open"));
    EXPECT_THAT(run("--help"), StartsWith("Usage:"));
    for (const char* wrong : {"", "list save", "info", "diff save", "info save --fast", "info save --tick",
                              "info save --max-size -1", "info save --max-size 4096", "info save --json=1",
                              "info save save", "diff save save save"}) {
        EXPECT_THAT(run(wrong, 2), HasSubstr("Usage:"));
    }
}

TEST_F(Inspect, TakesAnyLetterCaseUnitsAndOptionsInAnyPosition) {
    const std::string expected = run("dump replay --tick 60 --json");
    for (const char* typed :
         {"DUMP replay --Tick 60 --JSON", "--json --tick=060 Dump replay",
          "dump --tick 40 replay --tick 60 --json --json", "dump --json --tick 60 -- replay"}) {
        EXPECT_EQ(run(typed), expected) << typed;
    }
    EXPECT_THAT(run("info replay --tick 2k", 1), HasSubstr("for tick 2000."));
    EXPECT_THAT(run("info replay --tick -010", 1), HasSubstr("for tick -10."));

    forge("large", Blob{}.zeros(3 << 20), {});
    for (const char* size : {"2", "02", "2M", "2MB", "2mib", "'2 MiB'", "2048kB"}) {
        EXPECT_THAT(run(std::string{"info large --max-size "} + size, 1), HasSubstr(" 2097152")) << size;
    }
    EXPECT_THAT(run("info large --max-size 0.5", 1), HasSubstr(" 524288"));
    EXPECT_THAT(run("info large --max-size 1GiB", 1), HasSubstr("extra bytes"));

    std::filesystem::copy(folder / "save", folder / "[a,b]");
    EXPECT_EQ(run("diff '[a,b]' save --max-differences 10K"), "no differences\n");
}

TEST_F(Inspect, NamesTheOptionWhoseValueIsEmptyMissingOrAmbiguous) {
    for (const std::string option : {"--tick", "--max-differences", "--max-size"}) {
        for (const char* value : {" ''", "=", " --json", " 1,000", " 5x", " nan", " 99999999999999999999"}) {
            EXPECT_THAT(run("info replay " + option + value, 2),
                        StartsWith("retick-inspect: " + option + ":"))
                << value;
        }
    }
    EXPECT_THAT(run("info replay --tick 1.5", 2), HasSubstr("a whole number"));
    EXPECT_THAT(run("info ''", 2), HasSubstr("name is empty"));
}

TEST_F(Inspect, ReadsStandardInputAndPipes) {
    EXPECT_EQ(run("dump - <save"), run("dump save"));
    EXPECT_EQ(run("dump -", 0, "cat replay | "), run("dump replay"));
    EXPECT_EQ(run("info /dev/stdin", 0, "cat replay | "), run("info replay"));
    EXPECT_EQ(run("diff - pipe", 0, "mkfifo pipe && { timeout 20 cp replay pipe & } && cat save | "),
              "no differences\n");
    EXPECT_THAT(run("diff - - <save", 2), HasSubstr("only one of the two files"));
    EXPECT_THAT(run("info -", 1, "true | "), HasSubstr("standard input: the file is cut short"));
}

TEST_F(Inspect, StopsReadingAnEndlessStream) {
    EXPECT_THAT(run("info /dev/zero", 1), HasSubstr("not a retick save or replay"));
    EXPECT_THAT(run("info - --max-size 1", 1, "cat save /dev/zero | "),
                HasSubstr("limit of 1048576 bytes. Raise --max-size"));
}

TEST_F(Inspect, RecoversADamagedReplayOnRequestAndSaysSo) {
    Bytes damaged = read_file(folder / "replay");
    damaged[damaged.size() - 20] ^= std::byte{1};
    write_file(folder / "damaged", damaged);
    EXPECT_THAT(run("info damaged", 1), HasSubstr("--recover"));
    EXPECT_THAT(run("info damaged --recover"),
                AllOf(HasSubstr("last_tick: 70"), HasSubstr("damage: \"the record at byte")));
    EXPECT_THAT(run("diff damaged replay --recover"),
                AllOf(HasSubstr("warning: damaged: the record"), HasSubstr("no differences")));
}

TEST_F(Inspect, PrintsItsHelpAndItsVersion) {
    for (const char* typed : {"help", "Help dump", "-h", "info --HELP"}) {
        EXPECT_THAT(run(typed), AllOf(StartsWith("Usage:"), HasSubstr("--max-size SIZE"))) << typed;
    }
    for (const char* typed : {"--version", "version"}) {
        EXPECT_EQ(run(typed), "retick-inspect " RETICK_PROJECT_VERSION "\n");
    }
}

} // namespace inspect_test

#endif
