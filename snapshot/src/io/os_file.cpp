#include "io/os_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cerrno>
#include <chrono>
#include <thread>

namespace retick::detail {
namespace {

constexpr long usual_max_name_length = 255;

#ifdef _WIN32
// A virus scanner, an indexer or a cloud client holds a file open for a moment, and no rename works
// meanwhile.
constexpr int rename_attempts = 10;

int os_access_for_writing(const std::filesystem::path& path) {
    return _waccess(path.c_str(), 2);
}
long os_max_name_length(const std::filesystem::path& /*folder*/) {
    return usual_max_name_length;
}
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
constexpr int rename_attempts = 1;

int os_access_for_writing(const std::filesystem::path& path) {
    return ::access(path.c_str(), W_OK);
}
long os_max_name_length(const std::filesystem::path& folder) {
    return ::pathconf(folder.c_str(), _PC_NAME_MAX);
}
int os_open(const std::filesystem::path& path, int flags) {
    return ::open(path.c_str(), flags | O_CLOEXEC, 0666);
}
std::ptrdiff_t os_read(int file, std::uint64_t offset, std::byte* out, unsigned size) {
    return ::pread(file, out, size, static_cast<off_t>(offset));
}
int os_sync(int file) {
#ifdef F_FULLFSYNC
    // Apple's fsync leaves the data in the drive's cache. Not every file system has this stronger call.
    if (::fcntl(file, F_FULLFSYNC) == 0) {
        return 0;
    }
#endif
    return ::fsync(file);
}
constexpr auto& os_write = ::write;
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

Result<> check_writable(const std::filesystem::path& path) {
    using std::filesystem::perms;
    constexpr perms any_write = perms::owner_write | perms::group_write | perms::others_write;
    std::error_code ignored;
    const auto status = std::filesystem::status(path, ignored);
    // `access` alone would let root replace a file that was marked read-only on purpose.
    if (std::filesystem::exists(status) &&
        ((status.permissions() & any_write) == perms::none || os_access_for_writing(path) != 0)) {
        return Error{ErrorCode::io, "cannot replace the file: it is read-only"};
    }
    return {};
}

Result<> rename_over(const std::filesystem::path& from, const std::filesystem::path& to) {
    for (int attempt = 1;; ++attempt) {
        std::error_code failure;
        std::filesystem::rename(from, to, failure);
        if (!failure) {
            return {};
        }
        if (attempt == rename_attempts || failure == std::errc::no_such_file_or_directory) {
            return system_error("replace", failure);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{1 << attempt}); // about a second in all
    }
}

std::size_t max_name_length(const std::filesystem::path& folder) {
    // Some file systems count in characters, and report several times 255.
    const long length = os_max_name_length(folder);
    return static_cast<std::size_t>(length > 0 ? std::min(length, usual_max_name_length)
                                               : usual_max_name_length);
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
