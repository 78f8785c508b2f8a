#include "stream_input.hpp"

#include "format/record_reader.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include <cerrno>
#include <cstdio>
#include <new>

namespace retick::inspect {
namespace {

Error stream_error(const char* action) {
    return detail::system_error(action, {errno, std::generic_category()});
}

/// Appends up to `size` bytes. Fewer mean that the stream has ended.
Result<> read_more(std::FILE* stream, detail::Bytes& bytes, std::size_t size) {
    const std::size_t start = bytes.size();
    try {
        bytes.resize(start + size);
    } catch (const std::bad_alloc&) {
        return Error{ErrorCode::too_large, "out of memory after " + std::to_string(start) + " bytes"};
    }
    bytes.resize(start + std::fread(&bytes[start], 1, size, stream));
    return std::ferror(stream) == 0 ? Result<>{} : stream_error("read");
}

Result<detail::Bytes> read_all(std::FILE* stream, std::size_t max_size) {
    constexpr std::size_t block_size = std::size_t{64} << 10U;
    detail::Bytes bytes;
    Result<> result = read_more(stream, bytes, detail::file_header_size);
    if (const auto kind = result ? detail::decode_file_header(bytes) : result.error(); !kind) {
        return kind.error();
    }
    while (result && std::feof(stream) == 0 && bytes.size() <= max_size) {
        result = read_more(stream, bytes, std::min(block_size - 1, max_size - bytes.size()) + 1);
    }
    if (bytes.size() > max_size) {
        return Error{ErrorCode::too_large,
                     "a piped file is held in memory, and this one is past the limit of " +
                         std::to_string(max_size) + " bytes" + detail::raise_max_data_size};
    }
    return result ? Result<detail::Bytes>{std::move(bytes)} : result.error();
}

} // namespace

bool is_stream(const std::string& name) {
    std::error_code ignored;
    return name == standard_input || std::filesystem::is_other(name, ignored);
}

Result<detail::Bytes> read_stream(const std::string& name, std::size_t max_size) {
    if (name == standard_input) {
#ifdef _WIN32
        _setmode(_fileno(stdin), _O_BINARY);
#endif
        return read_all(stdin, max_size);
    }
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::fopen(name.c_str(), "rb"), &std::fclose};
    return file != nullptr ? read_all(file.get(), max_size) : stream_error("open");
}

} // namespace retick::inspect
