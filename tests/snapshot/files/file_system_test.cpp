// Saves and replays on a disk that fills up, and in a program that is killed.
#include "helpers.hpp"

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace file_system_test {

using namespace retick;
using namespace files;
using testing::ElementsAre;
namespace fs = std::filesystem;

/// While it lives, writing past `size` bytes of any file fails, as on a full disk.
class FullDisk {
public:
    explicit FullDisk(rlim_t size) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{size, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    rlimit before_{};
    void (*handler_)(int) = std::signal(SIGXFSZ, SIG_IGN);
};

template <class Action>
Result<> with_room(rlim_t size, Action action) {
    const FullDisk disk{size};
    return action();
}

/// Whether a child process that runs `action` is killed on the spot as it passes `size` bytes of a file.
template <class Action>
bool is_killed_at(rlim_t size, Action action) {
    const pid_t child = fork();
    if (child == 0) {
        const FullDisk disk{size};
        std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
        (void)action();
        _exit(0);
    }
    int status = 0;
    return waitpid(child, &status, 0) == child && WIFSIGNALED(status);
}

class FileSystem : public testing::Test {
protected:
    Result<> save(std::int64_t ticks) const { return save_world(path, played(game, ticks)); }

    [[nodiscard]] Tick saved_tick() const {
        World world{game.schema};
        EXPECT_TRUE(succeeds(load_world(path, world)));
        return world.tick();
    }

    /// The tick that a replay plays to, negated if it is cut short.
    [[nodiscard]] std::int64_t replay_end(const char* name) const {
        auto player = ReplayPlayer::open(folder / name, game.schema, game.simulation());
        EXPECT_TRUE(succeeds(play_to_end(player)));
        return player->world().tick().value * (player->is_cut_short() ? -1 : 1);
    }

    sample::Game game;
    Folder folder;
    fs::path path = folder / "file";
};

TEST_F(FileSystem, ASaveReplacesTheEarlierOneAndKeepsItsPermissions) {
    ASSERT_TRUE(succeeds(save(0)));
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
    ASSERT_TRUE(succeeds(save(5)));
    EXPECT_EQ(saved_tick(), Tick{45});
    EXPECT_EQ(read_file(path), *world_to_bytes(played(game, 5)));
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_THAT(folder.names(), ElementsAre("file"));
}

TEST_F(FileSystem, ASaveGoesThroughALink) {
    ASSERT_TRUE(succeeds(save(0)));
    fs::create_symlink("file", folder / "link");
    ASSERT_TRUE(succeeds(save_world(folder / "link", played(game, 5))));
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(saved_tick(), Tick{45});
}

TEST_F(FileSystem, ADanglingLinkIsKeptAndItsTargetIsCreated) {
    fs::create_directory(folder / "below");
    fs::create_symlink("below/second", folder / "first");
    fs::create_symlink("../file", folder / "below/second");
    ASSERT_TRUE(succeeds(save_world(folder / "first", played(game, 5))));
    EXPECT_EQ(saved_tick(), Tick{45});
    fs::remove(path);
    ASSERT_TRUE(succeeds(record_match(folder / "first", 6)));
    EXPECT_EQ(replay_end("file"), 46);
    EXPECT_TRUE(fs::is_symlink(folder / "first") && fs::is_symlink(folder / "below/second"));
    EXPECT_THAT(folder.names(), ElementsAre("below", "file", "first"));
}

TEST_F(FileSystem, ALinkThatLeadsNowhereIsAnErrorAndIsKept) {
    fs::create_symlink("loop", folder / "loop");
    fs::create_symlink("unmounted/file", folder / "link");
    EXPECT_TRUE(fails(save_world(folder / "loop", game.world()), ErrorCode::io, "cannot create"));
    EXPECT_TRUE(fails(save_world(folder / "link", game.world()), ErrorCode::not_found, "cannot create"));
    EXPECT_TRUE(fs::is_symlink(folder / "loop") && fs::is_symlink(folder / "link"));
}

TEST_F(FileSystem, AReadOnlyFileIsNeverReplaced) {
    ASSERT_TRUE(succeeds(save(0)));
    fs::create_symlink("file", folder / "link");
    auto writer = ReplayWriter::create(path, game.simulation());
    writer->start(game.world());
    fs::permissions(path, fs::perms::owner_read);

    EXPECT_TRUE(fails(writer->finish(), ErrorCode::io, "read-only. What was recorded is in"));
    EXPECT_TRUE(fails(save(5), ErrorCode::io, "file: cannot replace the file: it is read-only"));
    EXPECT_TRUE(fails(save_world(folder / "link", played(game, 5)), ErrorCode::io, "read-only"));
    EXPECT_TRUE(fails(ReplayWriter::create(path, game.simulation()), ErrorCode::io, "read-only"));
    EXPECT_EQ(saved_tick(), Tick{40});
    EXPECT_EQ(replay_end("file.partial"), 40);
    EXPECT_THAT(folder.names(), ElementsAre("file", "file.partial", "link"));
}

TEST_F(FileSystem, EveryNameThatTheSystemAllowsWorks) {
    for (const std::string& name :
         {std::string(248, 'n'), std::string(255, 'n'), std::string(247, 'n') + ".partial"}) {
        path = folder / name.c_str();
        ASSERT_TRUE(is_killed_at(200, [&] { return save(0); }));
        EXPECT_FALSE(fs::exists(path));
        ASSERT_TRUE(succeeds(save(5)));
        EXPECT_EQ(saved_tick(), Tick{45});
        ASSERT_TRUE(succeeds(record_match(path, 6)));
        EXPECT_EQ(replay_end(name.c_str()), 46);
        for (const std::string& left : folder.names()) {
            fs::remove(folder / left.c_str());
        }
    }
    path = folder / std::string(256, 'n').c_str();
    EXPECT_TRUE(fails(save(0), ErrorCode::io, "too long"));
    EXPECT_THAT(folder.names(), ElementsAre());
}

TEST_F(FileSystem, ALongNameIsShortenedByWholeCharacters) {
    const std::string start(246, 'n');
    path = folder / (start + "\xe2\x82\xac.sav").c_str();
    ASSERT_TRUE(is_killed_at(200, [&] { return save(0); }));
    EXPECT_THAT(folder.names(), ElementsAre(start + ".partial"));
}

TEST_F(FileSystem, ARecordingOutlastsAChangeOfTheWorkingDirectory) {
    ASSERT_TRUE(succeeds(record_match(path, 5)));
    fs::create_directory(folder / "elsewhere");
    write_file(folder / "elsewhere/unused", {});
    const fs::path before = fs::current_path();
    fs::current_path(folder / "");
    auto replacing = ReplayWriter::create("file", game.simulation());
    auto unused = ReplayWriter::create("unused", game.simulation());
    fs::current_path("elsewhere");
    replacing->start(played(game, 7));
    EXPECT_TRUE(succeeds(replacing->finish()));
    EXPECT_TRUE(fails(unused->finish(), ErrorCode::invalid_argument, "nothing was recorded"));
    fs::current_path(before);

    EXPECT_EQ(replay_end("file"), 47);
    EXPECT_THAT(folder.names(), ElementsAre("elsewhere", "file"));
    EXPECT_TRUE(fs::exists(folder / "elsewhere/unused"));
}

TEST_F(FileSystem, PathsThatAreNoFilesAreErrorsThatNameThem) {
    World world = game.world();
    EXPECT_TRUE(fails(load_world(path, world), ErrorCode::not_found, path.string() + ": cannot open"));
    EXPECT_TRUE(fails(save_world(path / "below", world), ErrorCode::not_found, "below: cannot create"));
    EXPECT_TRUE(fails(record_match(path / "below", 1), ErrorCode::not_found, "below: cannot create"));
    EXPECT_FALSE(save_world("", world));
    fs::create_directory(path);
    EXPECT_TRUE(fails(load_world(path, world), ErrorCode::io, "directory"));
    EXPECT_TRUE(fails(save_world(path, world), ErrorCode::io, "directory"));
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    EXPECT_TRUE(fails(load_world(folder / "pipe", world), ErrorCode::io, "cannot open"));
}

TEST_F(FileSystem, ASaveToAFullDiskLeavesTheEarlierOneAndNothingElse) {
    ASSERT_TRUE(succeeds(save(0)));
    EXPECT_TRUE(fails(with_room(200, [&] { return save(5); }), ErrorCode::io, "file: cannot write"));
    EXPECT_EQ(saved_tick(), Tick{40});
    EXPECT_THAT(folder.names(), ElementsAre("file"));
}

TEST_F(FileSystem, AKillDuringASaveLeavesTheEarlierOne) {
    ASSERT_TRUE(succeeds(save(0)));
    for (const rlim_t size : {0U, 200U, 400U}) {
        ASSERT_TRUE(is_killed_at(size, [&] { return save(5); }));
        EXPECT_EQ(saved_tick(), Tick{40});
    }
    ASSERT_TRUE(succeeds(save(6)));
    EXPECT_EQ(saved_tick(), Tick{46});
}

TEST_F(FileSystem, ARecordingOnAFullDiskIsAnErrorAndPlaysAsFarAsItGot) {
    EXPECT_TRUE(
        fails(with_room(3000, [&] { return record_match(path, 1000); }), ErrorCode::io, "cannot write"));
    EXPECT_LT(replay_end("file"), -100);
}

TEST_F(FileSystem, ARecordingReplacesAnEarlierFileOnlyOnceItIsWhole) {
    ASSERT_TRUE(succeeds(record_match(path, 5)));
    EXPECT_TRUE(fails(with_room(3000, [&] { return record_match(path, 1000); }), ErrorCode::io,
                      "What was recorded is in " + path.string() + ".partial"));
    EXPECT_TRUE(
        fails(with_room(20, [&] { return record_match(path, 1000); }), ErrorCode::io, "cannot write"));
    EXPECT_TRUE(fails(ReplayWriter::create(path, game.simulation())->finish(), ErrorCode::invalid_argument,
                      "nothing"));
    EXPECT_EQ(replay_end("file"), 45);
    EXPECT_LT(replay_end("file.partial"), -100);

    ASSERT_TRUE(succeeds(record_match(path, 6)));
    EXPECT_EQ(replay_end("file"), 46);
    EXPECT_THAT(folder.names(), ElementsAre("file", "file.partial"));
}

TEST_F(FileSystem, ARecordingThatIsKilledPlaysAsFarAsItGot) {
    write_file(path, {}); // as a temporary name is often handed out
    ASSERT_TRUE(is_killed_at(3000, [&] { return record_match(path, 1000); }));
    EXPECT_LT(replay_end("file"), -100);
}

} // namespace file_system_test
