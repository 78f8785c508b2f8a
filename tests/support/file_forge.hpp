// Builds files and takes them apart, from docs/reference/formats.md alone. What it builds has the right
// checksums whatever it holds, so that tests and fuzzers reach the validation behind them.
#pragma once

#include <retick/snapshot/hash.hpp>

#include <cstring>
#include <string_view>
#include <vector>

namespace support {

using Bytes = std::vector<std::byte>;

/// Bytes, built up by a chain of calls.
struct Blob {
    Bytes bytes;

    Blob& integer(std::uint64_t value, unsigned size) {
        for (unsigned i = 0; i < size; ++i) {
            bytes.push_back(static_cast<std::byte>(value >> (8 * i)));
        }
        return *this;
    }
    Blob& u8(auto... values) { return (integer(static_cast<std::uint64_t>(values), 1), ...); }
    Blob& u16(auto... values) { return (integer(static_cast<std::uint64_t>(values), 2), ...); }
    Blob& u32(auto... values) { return (integer(static_cast<std::uint64_t>(values), 4), ...); }
    Blob& u64(auto... values) { return (integer(static_cast<std::uint64_t>(values), 8), ...); }

    Blob& raw(std::span<const std::byte> more) {
        for (const std::byte byte : more) {
            bytes.push_back(byte);
        }
        return *this;
    }
    Blob& raw(const Blob& more) { return raw(more.bytes); }
    Blob& raw(std::string_view more) { return raw(std::as_bytes(std::span{more})); }
    Blob& zeros(std::size_t count) { return raw(Bytes(count)); }
    Blob& text(std::string_view text) { return u32(text.size()).raw(text); }
    Blob& checksum() { return u32(retick::hash_bytes(bytes).value); }
};

template <class T>
T read_at(std::span<const std::byte> bytes, std::size_t offset) {
    T value;
    std::memcpy(&value, &bytes[offset], sizeof value);
    return value;
}

struct Record {
    char type = 0;
    std::int64_t tick = 0;
    Blob stored;
    std::uint8_t codec = 0;
    std::uint32_t size = 0; // once decompressed; used only with a codec
};

inline constexpr std::string_view file_magic = "\x89RETICK\n";
inline constexpr int save_kind = 1;
inline constexpr int replay_kind = 2;

inline Blob forge_record(const Record& record) {
    const Bytes& stored = record.stored.bytes;
    Blob header;
    header.u8(record.type, record.codec)
        .u16(0)
        .u32(stored.size(), record.codec != 0 ? record.size : stored.size());
    return header.u64(record.tick, retick::hash_bytes(stored).value).checksum().raw(stored);
}

inline Bytes forge_file(int kind, const std::vector<Record>& records, int version = 1) {
    Blob file;
    file.raw(file_magic).u16(version, kind).checksum();
    for (const Record& record : records) {
        file.raw(forge_record(record));
    }
    return file.bytes;
}

/// For a valid file.
inline std::vector<Record> records_of(std::span<const std::byte> file) {
    std::vector<Record> records;
    for (auto rest = file.subspan(16); !rest.empty();) {
        const auto stored = rest.subspan(32, read_at<std::uint32_t>(rest, 4));
        records.push_back({read_at<char>(rest, 0), read_at<std::int64_t>(rest, 12), Blob{}.raw(stored),
                           read_at<std::uint8_t>(rest, 1), read_at<std::uint32_t>(rest, 8)});
        rest = rest.subspan(32 + stored.size());
    }
    return records;
}

} // namespace support
