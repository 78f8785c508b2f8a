// The files that --record and --save ask for.
#pragma once

#include "arena/arena.hpp"
#include "program/options.hpp"

#include <retick/snapshot/replay.hpp>

#include <vector>

namespace demo {

/// Fails if either file cannot be written. Call it before the match starts.
retick::Result<> check_output_files(const Options& options);

/// The second match goes to `NAME.2.EXT`, and so on. It does nothing if `file` is empty.
retick::Result<> save_match(const std::string& file, int number, const arena::Arena& arena,
                            const retick::World& world);

/// For a match without a session. A file that fails is reported, but never stops the match.
class OutputFiles {
public:
    explicit OutputFiles(const Options& options);

    /// The world that the next step starts from. Call it before the first `record`.
    void start(const arena::Arena& arena, const retick::World& world);
    void record(const retick::TickInputs& inputs, const retick::World& after);

    /// Finishes the recording, saves `world`, and returns what went wrong with either.
    std::vector<std::string> close(const retick::World& world);

private:
    void stop_recording(const retick::Error& error);

    std::string record_file_;
    std::string save_file_;
    std::optional<arena::Arena> arena_;
    std::optional<retick::ReplayWriter> writer_;
    std::vector<std::string> errors_;
};

} // namespace demo
