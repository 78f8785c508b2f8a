// Reads and validates the records of a file, from the disk or from memory.
#pragma once

#include "format/container.hpp"
#include "io/os_file.hpp"
#include "io/payload.hpp"

#include <retick/snapshot/file.hpp>

#include <optional>

namespace retick::detail {

/// Ends the message of every error that this limit causes.
inline constexpr const char* raise_max_data_size = ". Raise FileLimits::max_data_size to allow it";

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
    /// The `players` record that the last `next` passed, if there was one.
    [[nodiscard]] const std::optional<RecordHeader>& passed_players() const { return passed_players_; }
    /// The last `content` record that any `next` has passed.
    [[nodiscard]] const std::optional<RecordHeader>& passed_content() const { return passed_content_; }
    /// After a damaged header, moves on to the next one whose checksum is right, or to the end of the file.
    Result<> find_next_header();

    /// The stored bytes, once their checksum is verified.
    Result<Payload> read_stored(const RecordHeader& record) const;
    /// Verifies a record's checksum, and decompresses it.
    Result<Payload> read(const RecordHeader& record) const;
    Result<Payload> read_next(RecordType type);

    [[nodiscard]] static Error out_of_order(const RecordHeader& record);

private:
    explicit RecordReader(const FileLimits& limits) : limits_(limits) {}

    static Result<RecordReader> start(RecordReader reader);
    Result<> read_file_header();
    Result<RecordHeader> read_record_header();
    Result<> validate(const RecordHeader& record) const;
    Result<> read_at(std::uint64_t offset, std::span<std::byte> out) const;

    // A power failure can leave zeros where the end of a file was not yet written. A record that they spoil
    // counts as truncated, and not as damaged.
    Result<> find_trailing_zeros();
    [[nodiscard]] bool is_partly_written(ByteView invalid_header) const;
    Result<> check_fully_written(const RecordHeader& record) const;
    [[nodiscard]] Error ends_in_zeros() const;

    OsFile file_;
    ByteView memory_; // read if the file is not open
    FileLimits limits_;
    FileKind kind_{};
    std::uint64_t size_ = 0;
    std::uint64_t zeros_from_ = 0; // where the trailing zeros start
    std::uint64_t position_ = 0;
    std::uint32_t count_ = 0;
    std::optional<RecordHeader> passed_players_;
    std::optional<RecordHeader> passed_content_;
};

} // namespace retick::detail
