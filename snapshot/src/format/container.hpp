// The frame of every file, as docs/reference/formats.md gives it: a header, and then checksummed records.
#pragma once

#include "io/os_file.hpp"

#include <retick/core/tick.hpp>
#include <retick/snapshot/file.hpp>

#include <memory>

namespace retick::detail {

inline constexpr std::uint16_t format_version = 1;
inline constexpr std::uint32_t max_records = 1U << 22U;

enum class FileKind : std::uint16_t { save = 1, replay = 2 };

enum class RecordType : std::uint8_t {
    game = 'G',
    match = 'M',
    schema = 'S',
    world = 'W',
    key_frame = 'K',
    steps = 'T',
    end = 'E',
};

enum class Codec : std::uint8_t { none = 0, zstd = 1 };

struct RecordHeader {
    RecordType type{};
    Codec codec{};
    std::uint32_t stored_size = 0;
    std::uint32_t size = 0;
    Tick tick;
    std::uint64_t checksum = 0;
    std::uint64_t offset = 0; // of the payload in the file
};

/// Builds a file in memory, all at once or a piece at a time. It keeps the first error.
class RecordWriter {
public:
    RecordWriter(FileKind kind, bool compress);

    void add(RecordType type, Tick tick, const Result<Bytes>& payload);
    /// The bytes since the last call.
    Result<Bytes> take();

private:
    Bytes bytes_;
    bool compress_;
    std::uint32_t count_ = 0;
    std::optional<Error> error_;
};

/// Bytes whose number a file chose, so that a lack of memory is an error and not the end of the program.
class Payload {
public:
    static Result<Payload> allocate(std::size_t size);

    [[nodiscard]] std::span<std::byte> bytes() const { return {data_.get(), size_}; }

private:
    std::unique_ptr<std::byte[]> data_;
    std::size_t size_ = 0;
};

class RecordReader {
public:
    static Result<RecordReader> open(const std::filesystem::path& path, const FileLimits& limits);
    /// `bytes` must outlive the reader.
    static Result<RecordReader> open(ByteView bytes, const FileLimits& limits);

    [[nodiscard]] FileKind kind() const { return kind_; }
    [[nodiscard]] std::uint64_t file_size() const { return size_; }
    [[nodiscard]] const FileLimits& limits() const { return limits_; }
    Result<> expect(FileKind kind) const;

    /// The next record that is not optional. One that the file does not hold in full is a `truncated` error.
    Result<RecordHeader> next();
    Result<RecordHeader> next(RecordType type);
    /// Checks and decompresses a record.
    Result<Payload> read(const RecordHeader& record) const;
    Result<Payload> read_next(RecordType type);

    [[nodiscard]] static Error out_of_place(const RecordHeader& record);

private:
    explicit RecordReader(const FileLimits& limits) : limits_(limits) {}

    static Result<RecordReader> start(RecordReader reader);
    Result<> read_file_header();
    Result<RecordHeader> read_record_header();
    Result<> check(const RecordHeader& record) const;
    Result<Payload> read_stored(const RecordHeader& record) const;
    Result<> read_at(std::uint64_t offset, std::span<std::byte> out) const;
    Result<> find_final_zeros();
    [[nodiscard]] bool is_torn(ByteView unsealed_header) const;
    Result<> check_written(const RecordHeader& record) const;
    [[nodiscard]] Error cut_short() const;

    OsFile file_;
    ByteView memory_; // read if the file is not open
    FileLimits limits_;
    FileKind kind_{};
    std::uint64_t size_ = 0;
    std::uint64_t zeros_from_ = 0; // a loss of power can leave zeros where the end was yet to be written
    std::uint64_t position_ = 0;
    std::uint32_t count_ = 0;
};

} // namespace retick::detail
