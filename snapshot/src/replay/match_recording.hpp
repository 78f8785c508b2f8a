// The recording of one match, to a file or to memory.
#pragma once

#include "format/record_writer.hpp"
#include "io/atomic_file.hpp"
#include "replay/replay_index.hpp"

#include <retick/core/detail/base/failure_hook.hpp>
#include <retick/core/world.hpp>
#include <retick/snapshot/replay.hpp>

#include <mutex>

namespace retick::detail {

/// After an error it records nothing more, and `status` has that error.
class MatchRecording {
public:
    /// With no file, it goes to memory. `path` is for errors.
    MatchRecording(std::filesystem::path path, std::optional<AtomicFile> file, RecordedRules rules,
                   const ReplayOptions& options);

    Result<> status() const { return with_path(path_, status_); }

    /// False if `world` begins another match, whose `start` would erase what is recorded or does not fit it.
    [[nodiscard]] bool is_continued_by(const World& world) const;
    void start(const World& world);
    void record(const TickInputs& inputs, const World& after);
    Result<> finish();
    [[nodiscard]] Bytes take_memory() noexcept { return std::move(memory_); }

private:
    struct EncodedWorld {
        Tick tick;
        Bytes players;
        Bytes state;
    };

    [[nodiscard]] static EncodedWorld encode(const World& world);
    void add_world(RecordType type, const EncodedWorld& world);
    /// Adds the first world, if that is still waiting, and the steps.
    void add_waiting();
    void flush();
    void keep_first_error(const Result<>& result);

    std::filesystem::path path_;
    std::optional<AtomicFile> file_;
    Bytes memory_;
    RecordWriter records_;
    StepEncoder steps_;
    RecordedRules rules_;
    int tick_rate_;
    int key_frame_interval_;
    int flush_interval_;

    std::optional<Result<Bytes>> schema_; // from the first start on
    /// The tick rate comes before it in the file, and is known only after the first step.
    std::optional<EncodedWorld> first_world_;
    Tick first_tick_;
    Tick tick_;
    Tick key_frame_tick_;
    bool has_steps_ = false;
    bool is_playable_ = false; // a whole world has been written
    Result<> status_;

    std::mutex mutex_; // a failure may come on any thread; nothing fails while this is held
    FailureHook flush_on_failure_;
};

} // namespace retick::detail
