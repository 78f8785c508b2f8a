// Records a match to a file as it is played, and plays it back.
#pragma once

#include <retick/core/step.hpp>
#include <retick/core/world.hpp>
#include <retick/snapshot/file.hpp>

#include <memory>
#include <optional>

namespace retick {
namespace detail {
class Playback;
struct ReplayWriterAccess;
} // namespace detail

struct ReplayOptions {
    GameInfo game{};
    int tick_rate = 60; ///< Only for worlds that no Simulation has stepped. A step's own rate is recorded.
    int key_frame_interval = 600; ///< In ticks. A seek simulates fewer than this many.
    int flush_interval = 60; ///< In ticks, up to 4096. A crash loses fewer than this many, and misuse none.
    bool compress = true;    ///< A build without zstd never compresses.
};

/// Streams a starting world, each step's inputs and hash, and key frames to a file.
///
/// An error, such as a full disk, ends the recording and is kept for `status` and `finish`, so the match can
/// go on. What was written until then can be played.
class ReplayWriter {
public:
    /// If `path` holds an earlier file, the recording goes to `path` + ".partial" and takes its place only in
    /// `finish`. If that name is taken too, it goes to the first free one of ".partial2", ".partial3" and so
    /// on.
    [[nodiscard]] static Result<ReplayWriter> create(const std::filesystem::path& path,
                                                     const Simulation& simulation,
                                                     const ReplayOptions& options = {});

    ReplayWriter(ReplayWriter&& other) noexcept;
    ReplayWriter& operator=(ReplayWriter&& other) noexcept;
    /// Calls `finish`, and ignores its result.
    ~ReplayWriter();

    /// Records the world that the next step starts from. Call it first, and again whenever the world was
    /// changed other than by a step, as by a resync. Going back to a world of this match replaces the ticks
    /// from there on. The first world of another match finishes the file, and begins `NAME.2.EXT` or the next
    /// name that is free.
    void start(const World& world);

    /// Records one step. It is misuse if `after` is not one tick past the last world given.
    void record(const TickInputs& inputs, const World& after);

    /// The file of the present match.
    [[nodiscard]] const std::filesystem::path& path() const noexcept;
    /// The error that ended the recording, if any.
    Result<> status() const;

    /// Marks the recording as complete, and returns once it is on the disk. Nothing more can be recorded.
    Result<> finish();

private:
    friend detail::ReplayWriterAccess;
    class Recording;
    explicit ReplayWriter(std::unique_ptr<Recording> recording) noexcept;

    std::unique_ptr<Recording> recording_;
};

/// Simulates a recorded match again, and checks every tick against its recorded hash.
class ReplayPlayer {
public:
    /// Starts at the first tick. The components, groups and input type must be those that were recorded; the
    /// capacity need only suffice. The file stays open, and is read as it is needed.
    [[nodiscard]] static Result<ReplayPlayer> open(const std::filesystem::path& path, const Schema& schema,
                                                   Simulation simulation, const FileLimits& limits = {});
    /// As `open`, for a file's bytes, which must outlive the player.
    [[nodiscard]] static Result<ReplayPlayer> from_bytes(std::span<const std::byte> bytes,
                                                         const Schema& schema, Simulation simulation,
                                                         const FileLimits& limits = {});

    /// As `open`, but skips damaged records where `open` or `step` would give a `corrupt` error. That leaves
    /// a gap up to the next intact key frame, or an earlier `last_tick`, and `damage` says so. It reads the
    /// whole file first.
    [[nodiscard]] static Result<ReplayPlayer> recover(const std::filesystem::path& path, const Schema& schema,
                                                      Simulation simulation, const FileLimits& limits = {});
    /// As `recover`, for a file's bytes, which must outlive the player.
    [[nodiscard]] static Result<ReplayPlayer> recover_from_bytes(std::span<const std::byte> bytes,
                                                                 const Schema& schema, Simulation simulation,
                                                                 const FileLimits& limits = {});

    ReplayPlayer(ReplayPlayer&& other) noexcept;
    ReplayPlayer& operator=(ReplayPlayer&& other) noexcept;
    ~ReplayPlayer();

    [[nodiscard]] const World& world() const noexcept;
    /// The inputs of the step that made `world`. They have no players if it was read from the file.
    [[nodiscard]] const TickInputs& inputs() const noexcept;

    [[nodiscard]] Tick first_tick() const noexcept;
    [[nodiscard]] Tick last_tick() const noexcept;
    [[nodiscard]] bool at_end() const noexcept { return world().tick() == last_tick(); }
    [[nodiscard]] int tick_rate() const noexcept;
    /// Whether the recording was never finished, so that `last_tick` is that of its last complete record.
    [[nodiscard]] bool is_cut_short() const noexcept;
    /// The first damage that `recover` skipped, if any. If the end record is damaged, `is_cut_short` is true
    /// too.
    [[nodiscard]] std::optional<Error> damage() const;
    /// How the prefabs, tables and levels in the simulation's assets differ from the recorded ones, such as
    /// `prefab "goblin" has changed`. The replay plays for as long as that makes no difference.
    [[nodiscard]] std::span<const std::string> changed_content() const noexcept;

    /// Plays one tick. It adds its events to `events`, and puts what it draws in `drawing`. Where the
    /// recording has a gap, it jumps over it.
    ///
    /// A world that differs from the recorded one is a `mismatch` error, and stays in `world` for inspection
    /// unless a gap follows it. At the end it is a `not_found` error.
    Result<> step(EventList* events = nullptr, DebugDrawing* drawing = nullptr);

    /// Goes to any recorded tick, from the key frame before it. Another tick is a `not_found` error.
    Result<> seek(Tick tick);

private:
    static Result<ReplayPlayer> from(const std::filesystem::path& path,
                                     Result<std::unique_ptr<detail::Playback>> playback);
    explicit ReplayPlayer(std::unique_ptr<detail::Playback> playback) noexcept;

    std::unique_ptr<detail::Playback> playback_;
};

/// What a match must have been played with.
struct VerifyOptions {
    int players = max_player_slots; ///< The most slots.
    int tick_rate = 60;
    std::optional<Tick> end_tick{}; ///< Without one, a step must call `finish`.
    FileLimits limits{};
};

/// Plays a whole replay, and returns its last world. It is a `mismatch` error unless the replay begins with
/// `start`, makes every later world by a step, and ends where the match does.
[[nodiscard]] Result<World> verify_replay(const std::filesystem::path& path, const World& start,
                                          Simulation simulation, const VerifyOptions& options = {});
[[nodiscard]] Result<World> verify_replay(std::span<const std::byte> bytes, const World& start,
                                          Simulation simulation, const VerifyOptions& options = {});

} // namespace retick
