// Records a match as it goes, and saves its last world.
#include "program/drivers/output_files.hpp"

#include "program/drivers/driver.hpp"
#include "program/process/terminal.hpp"

#include <retick/snapshot/save.hpp>

#include <unistd.h>

#include <cstring>

namespace demo {
namespace {

retick::GameInfo game_info_of(const arena::Arena& arena) {
    return {game_version, retick::to_bytes(arena.settings())};
}

} // namespace

retick::Result<> check_output_files(const Options& options) {
    for (const std::string& file : {options.record_file, options.save_file}) {
        std::error_code ignored;
        const bool is_folder = std::filesystem::is_directory(file, ignored);
        // A device or a pipe is written in place, and a file is replaced by a new one in its folder.
        const std::filesystem::path written = std::filesystem::is_other(file, ignored)
                                                  ? std::filesystem::path{file}
                                                  : std::filesystem::path{file}.parent_path() / ".";
        if (!file.empty() && (is_folder || access(written.c_str(), W_OK) != 0)) {
            const std::string cause = std::strerror(is_folder ? EISDIR : errno);
            return retick::Error{retick::ErrorCode::io,
                                 std::string{"cannot write "}.append(file).append(": ") + cause};
        }
    }
    return {};
}

retick::Result<> save_match(const std::string& file, int number, const arena::Arena& arena,
                            const retick::World& world) {
    std::filesystem::path path = file;
    if (number > 1) {
        path.replace_extension("." + std::to_string(number) + path.extension().string());
    }
    return file.empty() ? retick::Result<>{} : retick::save_world(path, world, {.game = game_info_of(arena)});
}

OutputFiles::OutputFiles(const Options& options)
    : record_file_(options.record_file), save_file_(options.save_file) {}

void OutputFiles::start(const arena::Arena& arena, const retick::World& world) {
    arena_ = arena;
    if (!writer_ && !record_file_.empty()) {
        auto writer =
            retick::ReplayWriter::create(record_file_, make_simulation(arena), {.game = game_info_of(arena)});
        if (!writer) {
            return stop_recording(writer.error());
        }
        writer_ = *std::move(writer);
    }
    if (writer_) {
        writer_->start(world);
    }
}

void OutputFiles::record(const retick::TickInputs& inputs, const retick::World& after) {
    if (writer_) {
        writer_->record(inputs, after);
        if (const auto status = writer_->status(); !status) {
            stop_recording(status.error());
        }
    }
}

void OutputFiles::stop_recording(const retick::Error& error) {
    print_message("the recording has stopped, and the match goes on");
    errors_.push_back(error.message);
    record_file_.clear();
    writer_.reset();
}

std::vector<std::string> OutputFiles::close(const retick::World& world) {
    const retick::Result<> recorded = writer_ ? writer_->finish() : retick::Result<>{};
    const retick::Result<> saved = arena_ ? save_match(save_file_, 1, *arena_, world) : retick::Result<>{};
    for (const retick::Result<>& result : {recorded, saved}) {
        if (!result) {
            errors_.push_back(result.error().message);
        }
    }
    return errors_;
}

} // namespace demo
