// The few calls on files that differ between operating systems.
#pragma once

#include "io/byte_io.hpp"

#include <filesystem>
#include <utility>

namespace retick::detail {

/// An unbuffered file. Its errors give the system's reason, and leave the path to the caller.
class OsFile {
public:
    enum class Mode : std::uint8_t {
        read,
        write,  // an existing file
        create, // fails if the path exists
    };

    static Result<OsFile> open(const std::filesystem::path& path, Mode mode);

    OsFile() = default;
    OsFile(OsFile&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    OsFile& operator=(OsFile&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~OsFile() { close(); }

    [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }
    Result<> read(std::uint64_t offset, std::span<std::byte> out) const;
    Result<> write(ByteView bytes) const;
    /// Waits until what was written is on the disk.
    Result<> sync() const;
    void close();

private:
    explicit OsFile(int descriptor) : descriptor_(descriptor) {}

    int descriptor_ = -1;
};

/// Fails for a file that exists and is read-only. A rename would replace it regardless.
Result<> check_writable(const std::filesystem::path& path);

/// Replaces `to` in one step.
Result<> rename_over(const std::filesystem::path& from, const std::filesystem::path& to);

/// The longest name that a folder can hold, in the units of a native path.
[[nodiscard]] std::size_t max_name_length(const std::filesystem::path& folder);

/// Waits until a folder's entries are on the disk, where the system can.
void sync_folder(const std::filesystem::path& folder);

[[nodiscard]] Error system_error(const char* action, std::error_code code);

/// As UTF-8.
[[nodiscard]] std::string path_text(const std::filesystem::path& path);

/// Prefixes an error's message with the path.
template <class T>
Result<T> with_path(const std::filesystem::path& path, Result<T> result) {
    if (result || path.empty()) {
        return result;
    }
    return Error{result.error().code, path_text(path) + ": " + result.error().message};
}

} // namespace retick::detail
