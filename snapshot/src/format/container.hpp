// The headers that frame every file and its records, as docs/reference/formats.md specifies them.
#pragma once

#include "io/byte_io.hpp"

#include <retick/core/tick.hpp>

namespace retick::detail {

inline constexpr std::string_view file_magic = "\x89RETICK\n";
inline constexpr std::uint16_t format_version = 1;
inline constexpr std::size_t file_header_size = 16;
inline constexpr std::size_t record_header_size = 32;
inline constexpr std::uint32_t max_records = 1U << 22U;

enum class FileKind : std::uint16_t { save = 1, replay = 2 };

enum class RecordType : std::uint8_t {
    game = 'G',
    match = 'M',
    schema = 'S',
    world = 'W',
    key_frame = 'K',
    steps = 'U',
    narrow_steps = 'T', // read, but never written: at most 16 slots, and no commands of the host
    end = 'E',
    players = 'p', // optional, before a world or a key frame
    content = 'c', // optional, before a replay's first world
};

[[nodiscard]] constexpr bool holds_steps(RecordType type) {
    return type == RecordType::steps || type == RecordType::narrow_steps;
}

enum class Codec : std::uint8_t { none = 0, zstd = 1 };

struct RecordHeader {
    RecordType type{};
    Codec codec{};
    std::uint32_t stored_size = 0;
    std::uint32_t size = 0; // after decompression
    Tick tick;
    std::uint64_t checksum = 0; // of the stored bytes
    std::uint64_t offset = 0;   // of the payload in the file
};

[[nodiscard]] Bytes encode_file_header(FileKind kind);
/// `header` is the file's first `file_header_size` bytes, or all of a shorter file.
Result<FileKind> decode_file_header(ByteView header);

[[nodiscard]] Bytes encode_record_header(const RecordHeader& record);
/// Validates nothing. `position` is the header's own offset in the file.
[[nodiscard]] RecordHeader decode_record_header(ByteView header, std::uint64_t position);

/// Both kinds of header end in a 32-bit checksum of their other bytes.
void append_header_checksum(Bytes& header);
[[nodiscard]] bool has_valid_checksum(ByteView header);

/// The format's range of ticks leaves room to count on from any of them, and to subtract any two.
Result<> check_tick_range(Tick tick);
Result<> check_record_count(std::uint32_t count);
[[nodiscard]] Error truncated_file(std::uint64_t position, std::uint64_t needed, std::uint64_t remaining);

} // namespace retick::detail
