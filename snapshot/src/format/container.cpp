#include "format/container.hpp"

#include <retick/snapshot/hash.hpp>

namespace retick::detail {

Bytes encode_file_header(FileKind kind) {
    Bytes header;
    append_bytes(header, std::as_bytes(std::span{file_magic.data(), file_magic.size()}));
    append_number<std::uint16_t>(header, format_version);
    append_number<std::uint16_t>(header, kind);
    append_header_checksum(header);
    return header;
}

Result<FileKind> decode_file_header(ByteView header) {
    if (!file_magic.starts_with(as_text(header).substr(0, file_magic.size()))) {
        return Error{ErrorCode::foreign, "the file is not a retick save or replay"};
    }
    if (header.size() < file_header_size) {
        return truncated_file(0, file_header_size, header.size());
    }
    const auto version = number_at<std::uint16_t>(&header[8]);
    if (!has_valid_checksum(header) || version == 0) {
        return Error{ErrorCode::corrupt, "the file's header is damaged"};
    }
    if (version > format_version) {
        return Error{ErrorCode::unsupported, "the file has the newer format version " +
                                                 std::to_string(version) + ", and this build reads up to " +
                                                 std::to_string(format_version)};
    }
    const auto kind = number_at<FileKind>(&header[10]);
    if (kind != FileKind::save && kind != FileKind::replay) {
        return Error{ErrorCode::unsupported, "the file has the unknown kind " +
                                                 std::to_string(static_cast<unsigned>(kind)) +
                                                 ", which needs a newer build"};
    }
    return kind;
}

Bytes encode_record_header(const RecordHeader& record) {
    Bytes header;
    append_number<std::uint8_t>(header, record.type);
    append_number<std::uint8_t>(header, record.codec);
    append_number<std::uint16_t>(header, 0);
    append_number<std::uint32_t>(header, record.stored_size);
    append_number<std::uint32_t>(header, record.size);
    append_number<std::int64_t>(header, record.tick.value);
    append_number<std::uint64_t>(header, record.checksum);
    append_header_checksum(header);
    return header;
}

RecordHeader decode_record_header(ByteView header, std::uint64_t position) {
    return {.type = number_at<RecordType>(header.data()),
            .codec = number_at<Codec>(&header[1]),
            .stored_size = number_at<std::uint32_t>(&header[4]),
            .size = number_at<std::uint32_t>(&header[8]),
            .tick = {number_at<std::int64_t>(&header[12])},
            .checksum = number_at<std::uint64_t>(&header[20]),
            .offset = position + record_header_size};
}

void append_header_checksum(Bytes& header) {
    append_number<std::uint32_t>(header, hash_bytes(header).value);
}

bool has_valid_checksum(ByteView header) {
    const ByteView covered = header.first(header.size() - 4);
    return number_at<std::uint32_t>(&header[covered.size()]) ==
           static_cast<std::uint32_t>(hash_bytes(covered).value);
}

Result<> check_tick_range(Tick tick) {
    constexpr std::int64_t limit = std::int64_t{1} << 62U;
    if (tick.value <= -limit || tick.value >= limit) {
        return Error{ErrorCode::too_large, "tick " + std::to_string(tick.value) +
                                               " is out of range: a file holds ticks between -2^62 and 2^62"};
    }
    return {};
}

Result<> check_record_count(std::uint32_t count) {
    if (count > max_records) {
        return Error{ErrorCode::too_large,
                     "the file is past the limit of " + std::to_string(max_records) + " records"};
    }
    return {};
}

Error truncated_file(std::uint64_t position, std::uint64_t needed, std::uint64_t remaining) {
    return {ErrorCode::truncated, "the file is cut short at byte " + std::to_string(position) + ": " +
                                      std::to_string(needed) + " bytes needed, " + std::to_string(remaining) +
                                      " remain"};
}

} // namespace retick::detail
