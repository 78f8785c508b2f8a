#include "format/game_record.hpp"
#include "format/record_writer.hpp"
#include "io/atomic_file.hpp"
#include "replay/replay_index.hpp"

#include <retick/snapshot/replay.hpp>

#include <limits>
#include <tuple>

namespace retick {

using detail::RecordType;

class ReplayWriter::Recording {
public:
    Recording(std::filesystem::path path, detail::AtomicFile file, const detail::TypeInfo& input_type,
              const ReplayOptions& options)
        : path_(std::move(path)), file_(std::move(file)),
          records_(detail::FileKind::replay, options.compress),
          key_frame_interval_(options.key_frame_interval), flush_interval_(options.flush_interval),
          input_size_(input_type.packed_size) {
        records_.add(RecordType::game, {}, detail::encode_game_info(options.game));
        records_.add(RecordType::match, {}, detail::encode_match(options.tick_rate, input_type));
        flush();
    }
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording() { (void)finish(); }

    void start(const World& world) {
        if (!is_recording()) {
            return;
        }
        if (!schema_) {
            schema_ = detail::encode_schema(world.schema());
            records_.add(RecordType::schema, {}, *schema_);
        } else if (const auto bytes = detail::encode_schema(world.schema()); !bytes || *bytes != **schema_) {
            detail::fail("all the worlds of a replay must have the same components and groups");
        }
        add_world(RecordType::world, world);
        is_playable_ = is_playable_ || status_;
    }

    void record(const TickInputs& inputs, const World& after) {
        if (!is_recording()) {
            return;
        }
        detail::require(schema_.has_value(), "a replay needs start(world) before its first step");
        if (after.tick() != tick_ + 1) {
            detail::fail("ReplayWriter::record got a world at tick " + std::to_string(after.tick().value) +
                         ", expected " + std::to_string(tick_.value + 1) +
                         ". If the world was replaced, call start(world) first");
        }
        if (inputs.input_size() != input_size_) {
            detail::fail("ReplayWriter::record got inputs of " + std::to_string(inputs.input_size()) +
                         " bytes, but the replay's input type has " + std::to_string(input_size_));
        }
        if (!steps_.accepts(inputs)) {
            add_steps();
        }
        steps_.add(inputs, hash(after));
        ++tick_;
        if (tick_ - key_frame_tick_ >= key_frame_interval_) {
            add_world(RecordType::key_frame, after);
        } else if (steps_.count() >= flush_interval_) {
            add_steps();
            flush();
        }
    }

    Result<> status() const { return detail::with_path(path_, status_); }

    Result<> finish() {
        if (std::exchange(is_finished_, true)) {
            return status();
        }
        if (!is_playable_) {
            file_.discard();
            keep_first_error(Error{ErrorCode::invalid_argument, "nothing was recorded"});
        } else if (status_) {
            add_steps();
            records_.add(RecordType::end, tick_, detail::Bytes{});
            flush();
            keep_first_error(status_ ? file_.commit() : status_);
        }
        return status();
    }

private:
    [[nodiscard]] bool is_recording() const {
        detail::require(!is_finished_, "ReplayWriter::start or record was called after finish()");
        return static_cast<bool>(status_);
    }

    void add_steps() {
        if (steps_.count() != 0) {
            records_.add(RecordType::steps, tick_, steps_.take());
        }
    }

    void add_world(RecordType type, const World& world) {
        add_steps();
        key_frame_tick_ = tick_ = world.tick();
        records_.add(type, tick_, detail::encode_world(world));
        flush();
    }

    void flush() {
        const auto bytes = records_.take();
        keep_first_error(bytes ? file_.write(*bytes) : bytes.error());
    }

    void keep_first_error(const Result<>& result) {
        if (status_ && !result) {
            Error error = result.error();
            if (const auto side = file_.partial_path(); is_playable_ && !side.empty()) {
                error.message += ". What was recorded is in " + detail::path_text(side);
            }
            status_ = std::move(error);
        }
    }

    std::filesystem::path path_;
    detail::AtomicFile file_;
    detail::RecordWriter records_;
    detail::StepEncoder steps_;
    std::optional<Result<detail::Bytes>> schema_; // from the first start on
    Result<> status_;
    int key_frame_interval_;
    int flush_interval_;
    std::size_t input_size_;
    Tick tick_;
    Tick key_frame_tick_;
    bool is_playable_ = false; // a whole world has been written
    bool is_finished_ = false;
};

Result<ReplayWriter> ReplayWriter::create(const std::filesystem::path& path, const Simulation& simulation,
                                          const ReplayOptions& options) {
    for (const auto& [name, value, highest] :
         {std::tuple{"tick_rate", options.tick_rate, detail::max_recorded_tick_rate},
          {"key_frame_interval", options.key_frame_interval, std::numeric_limits<int>::max()},
          {"flush_interval", options.flush_interval, detail::max_steps_in_record}}) {
        if (value < 1 || value > highest) {
            return Error{ErrorCode::invalid_argument, std::string{"ReplayOptions::"} + name + " is " +
                                                          std::to_string(value) + ", and must be from 1 to " +
                                                          std::to_string(highest)};
        }
    }
    auto file =
        detail::with_path(path, detail::AtomicFile::create(path, detail::AtomicFile::Visible::immediately));
    if (!file) {
        return file.error();
    }
    auto recording =
        std::make_unique<Recording>(path, std::move(*file), detail::input_type_of(simulation), options);
    if (const auto begun = recording->status(); !begun) {
        return begun.error();
    }
    return ReplayWriter{std::move(recording)};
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

Result<> ReplayWriter::status() const {
    return recording_->status();
}

Result<> ReplayWriter::finish() {
    return recording_->finish();
}

} // namespace retick
