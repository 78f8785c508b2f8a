// Writes a file without ever harming the one that it replaces.
#pragma once

#include "os_file.hpp"

namespace retick::detail {

class OutputFile {
public:
    /// When the bytes appear under the file's own name.
    enum class Visible : std::uint8_t {
        when_whole,
        at_once, // unless an earlier file has that name
    };

    static Result<OutputFile> create(const std::filesystem::path& path, Visible visible);

    Result<> write(ByteView bytes) const { return file_.write(bytes); }
    /// Closes the file, with its bytes on the disk and under its own name.
    Result<> commit();
    /// Closes the file, and removes it if it is not yet under its own name.
    void discard();

    /// Where the bytes are until `commit`.
    [[nodiscard]] const std::filesystem::path& working_path() const { return working_; }

private:
    OutputFile(OsFile file, std::filesystem::path working, std::filesystem::path target)
        : file_(std::move(file)), working_(std::move(working)), target_(std::move(target)) {}

    static Result<OutputFile> open(const std::filesystem::path& working, const std::filesystem::path& target,
                                   OsFile::Mode mode);

    OsFile file_;
    std::filesystem::path working_;
    std::filesystem::path target_;
};

} // namespace retick::detail
