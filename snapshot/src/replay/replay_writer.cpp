#include "replay/match_recording.hpp"

#include <retick/snapshot/detail/replay_writer_access.hpp>

#include <limits>
#include <tuple>

namespace retick {
namespace {

namespace fs = std::filesystem;

/// `NAME.EXT`, `NAME.2.EXT` and so on. An empty file, a device or a pipe holds nothing that could be lost.
fs::path first_free_name(const fs::path& path) {
    fs::path name = path;
    std::error_code ignored;
    for (int number = 2; fs::is_regular_file(name, ignored) && fs::file_size(name, ignored) != 0; ++number) {
        name = (path.parent_path() / path.stem()).concat("." + std::to_string(number));
        name += path.extension();
    }
    return name;
}

} // namespace

/// Gives each match a recording of its own.
class ReplayWriter::Recording {
public:
    Recording(const fs::path& path, const Simulation& simulation, ReplayOptions options)
        : rules_(simulation), options_(std::move(options)) {
        std::error_code ignored;
        first_path_ = path.empty() ? path : fs::absolute(path, ignored);
    }
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording() { (void)finish(); }

    Result<> open(const fs::path& path, bool to_memory) {
        path_ = path;
        std::optional<detail::AtomicFile> file;
        if (!to_memory) {
            auto made = detail::AtomicFile::create(path, detail::AtomicFile::Visible::immediately);
            if (!made) {
                return status_ = detail::with_path(path, Result<>{made.error()});
            }
            file.emplace(std::move(*made));
        }
        return match_.emplace(path, std::move(file), rules_, options_).status();
    }

    void start(const World& world) {
        require_unfinished();
        if (match_ && !match_->is_continued_by(world) && finish_match()) {
            (void)open(first_free_name(first_path_), first_path_.empty());
        }
        if (match_) {
            match_->start(world);
        }
    }

    void record(const TickInputs& inputs, const World& after) {
        require_unfinished();
        if (match_) {
            match_->record(inputs, after);
        }
    }

    [[nodiscard]] const fs::path& path() const noexcept { return path_; }
    Result<> status() const { return match_ ? match_->status() : status_; }

    Result<> finish() {
        is_finished_ = true;
        return finish_match();
    }

    [[nodiscard]] detail::Bytes take_memory() noexcept { return std::move(memory_); }

private:
    void require_unfinished() const {
        detail::require(!is_finished_, "ReplayWriter::start or record was called after finish()");
    }

    Result<> finish_match() {
        if (match_) {
            status_ = match_->finish();
            memory_ = match_->take_memory();
            match_.reset();
        }
        return status_;
    }

    detail::RecordedRules rules_;
    ReplayOptions options_;
    fs::path first_path_;
    fs::path path_;
    std::optional<detail::MatchRecording> match_;
    detail::Bytes memory_;
    Result<> status_; // while there is no match
    bool is_finished_ = false;
};

Result<ReplayWriter> ReplayWriter::create(const fs::path& path, const Simulation& simulation,
                                          const ReplayOptions& options) {
    if (path.empty()) {
        return Error{ErrorCode::invalid_argument, "a replay's path is empty"};
    }
    return detail::ReplayWriterAccess::create(path, true, simulation, options);
}

Result<ReplayWriter> detail::ReplayWriterAccess::create(const fs::path& path, bool replace,
                                                        const Simulation& simulation,
                                                        const ReplayOptions& options) {
    for (const auto& [name, value, highest] :
         {std::tuple{"tick_rate", options.tick_rate, max_recorded_tick_rate},
          {"key_frame_interval", options.key_frame_interval, std::numeric_limits<int>::max()},
          {"flush_interval", options.flush_interval, max_steps_in_record}}) {
        if (value < 1 || value > highest) {
            return Error{ErrorCode::invalid_argument, std::string{"ReplayOptions::"} + name + " is " +
                                                          std::to_string(value) + ", and must be from 1 to " +
                                                          std::to_string(highest)};
        }
    }
    auto recording = std::make_unique<ReplayWriter::Recording>(path, simulation, options);
    if (const auto opened = recording->open(replace ? path : first_free_name(path), path.empty()); !opened) {
        return opened.error();
    }
    return ReplayWriter{std::move(recording)};
}

std::vector<std::byte> detail::ReplayWriterAccess::take_memory(ReplayWriter& writer) {
    return writer.recording_->take_memory();
}

ReplayWriter::ReplayWriter(std::unique_ptr<Recording> recording) noexcept
    : recording_(std::move(recording)) {}
ReplayWriter::ReplayWriter(ReplayWriter&& other) noexcept = default;
ReplayWriter& ReplayWriter::operator=(ReplayWriter&& other) noexcept = default;
ReplayWriter::~ReplayWriter() = default;

void ReplayWriter::start(const World& world) {
    recording_->start(world);
}

void ReplayWriter::record(const TickInputs& inputs, const World& after) {
    recording_->record(inputs, after);
}

const fs::path& ReplayWriter::path() const noexcept {
    return recording_->path();
}

Result<> ReplayWriter::status() const {
    return recording_->status();
}

Result<> ReplayWriter::finish() {
    return recording_->finish();
}

} // namespace retick
