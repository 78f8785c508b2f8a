#include "io/os_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cerrno>

namespace retick::detail {
namespace {

#ifdef _WIN32
int os_open(const std::filesystem::path& path, int flags) {
    return _wopen(path.c_str(), flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}
std::ptrdiff_t os_read(int file, std::uint64_t offset, std::byte* out, unsigned size) {
    return _lseeki64(file, static_cast<std::int64_t>(offset), SEEK_SET) < 0 ? -1 : _read(file, out, size);
}
// The address of a function in a DLL is no constant.
const auto os_write = _write;
const auto os_sync = _commit;
const auto os_close = _close;
#else
int os_open(const std::filesystem::path& path, int flags) {
    return ::open(path.c_str(), flags | O_CLOEXEC, 0666);
}
std::ptrdiff_t os_read(int file, std::uint64_t offset, std::byte* out, unsigned size) {
    return ::pread(file, out, size, static_cast<off_t>(offset));
}
constexpr auto& os_write = ::write;
constexpr auto& os_sync = ::fsync;
constexpr auto& os_close = ::close;
#endif

Error last_system_error(const char* action) {
    return system_error(action, {errno, std::generic_category()});
}

unsigned chunk_size(std::size_t size) {
    return static_cast<unsigned>(std::min(size, std::size_t{1} << 30U));
}

} // namespace

Result<OsFile> OsFile::open(const std::filesystem::path& path, Mode mode) {
    const int writing = mode == Mode::create ? O_WRONLY | O_CREAT | O_EXCL : O_WRONLY;
    const int descriptor = os_open(path, mode == Mode::read ? O_RDONLY : writing);
    if (descriptor < 0) {
        return last_system_error(mode == Mode::create ? "create" : "open");
    }
    return OsFile{descriptor};
}

Result<> OsFile::read(std::uint64_t offset, std::span<std::byte> out) const {
    for (std::size_t done = 0; done < out.size();) {
        const auto count = os_read(descriptor_, offset + done, &out[done], chunk_size(out.size() - done));
        if (count > 0) {
            done += static_cast<std::size_t>(count);
        } else if (count == 0) {
            return Error{ErrorCode::truncated, "the file shrank while it was open"};
        } else if (errno != EINTR) {
            return last_system_error("read");
        }
    }
    return {};
}

Result<> OsFile::write(ByteView bytes) const {
    while (!bytes.empty()) {
        const auto count = os_write(descriptor_, bytes.data(), chunk_size(bytes.size()));
        if (count >= 0) {
            bytes = bytes.subspan(static_cast<std::size_t>(count));
        } else if (errno != EINTR) {
            return last_system_error("write");
        }
    }
    return {};
}

Result<> OsFile::sync() const {
    // A pipe or a device has nothing to wait for, and says so with EINVAL.
    if (os_sync(descriptor_) != 0 && errno != EINVAL) {
        return last_system_error("write");
    }
    return {};
}

void OsFile::close() {
    if (is_open()) {
        os_close(std::exchange(descriptor_, -1));
    }
}

void sync_folder(const std::filesystem::path& folder) {
    if (const auto opened = OsFile::open(folder.empty() ? "." : folder, OsFile::Mode::read)) {
        (void)opened->sync();
    }
}

Error system_error(const char* action, std::error_code code) {
    return {code == std::errc::no_such_file_or_directory ? ErrorCode::not_found : ErrorCode::io,
            std::string{"cannot "} + action + " the file: " + code.message()};
}

std::string path_text(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

} // namespace retick::detail
