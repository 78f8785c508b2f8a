// The files that --record and --save ask for.
#pragma once

#include "program/options.hpp"

#include <retick/snapshot/replay.hpp>

#include <vector>

namespace demo {

/// Fails if either file cannot be written. Call it before the match starts.
retick::Result<> check_output_files(const Options& options);

/// A file that fails is reported, but never stops the match.
class OutputFiles {
public:
    /// The second match's files end in ".2", and so on.
    explicit OutputFiles(const Options& options, int match_number = 1);

    /// The world that the next step starts from. Call it before the first `record`.
    void start(const arena::Arena& arena, const retick::World& world);
    void record(const retick::TickInputs& inputs, const retick::World& after);

    /// Finishes the recording, saves `world`, and returns what went wrong with either.
    std::vector<std::string> close(const retick::World& world);

private:
    void stop_recording(const retick::Error& error);

    std::string record_file_;
    std::string save_file_;
    retick::GameInfo game_;
    std::optional<retick::ReplayWriter> writer_;
    std::vector<std::string> errors_;
};

} // namespace demo
