// Writes a file without ever harming the one that it replaces.
#pragma once

#include "io/os_file.hpp"

namespace retick::detail {

class AtomicFile {
public:
    /// When the bytes appear under the file's own name.
    enum class Visible : std::uint8_t {
        on_commit,
        immediately, // unless an earlier file has that name
    };

    /// Follows symbolic links, dangling ones too, and refuses a read-only file.
    static Result<AtomicFile> create(const std::filesystem::path& path, Visible visible);

    Result<> write(ByteView bytes) const { return file_.write(bytes); }
    /// Closes the file, with its bytes on the disk and under its own name.
    Result<> commit();
    /// Closes the file, and removes it if `create` made it.
    void discard();

    /// Where the bytes are until `commit`, if that is not under the file's own name.
    [[nodiscard]] std::filesystem::path partial_path() const { return working_ != target_ ? working_ : ""; }

private:
    AtomicFile(OsFile file, std::filesystem::path working, std::filesystem::path target, bool is_new)
        : file_(std::move(file)), working_(std::move(working)), target_(std::move(target)), is_new_(is_new) {}

    static Result<AtomicFile> open(const std::filesystem::path& working, const std::filesystem::path& target,
                                   OsFile::Mode mode);

    static Result<AtomicFile> create_partial(const std::filesystem::path& target);

    OsFile file_;
    std::filesystem::path working_;
    std::filesystem::path target_;
    bool is_new_;
};

} // namespace retick::detail
