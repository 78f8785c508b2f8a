#include "format/record_reader.hpp"

#include "io/zstd.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/snapshot/hash.hpp>

#include <array>
#include <limits>

namespace retick::detail {
namespace {

bool is_optional(RecordType type) {
    return type >= RecordType{'a'} && type <= RecordType{'z'};
}

bool is_known(RecordType type) {
    return std::string_view{"GMSWKTUEpc"}.find(static_cast<char>(type)) != std::string_view::npos;
}

std::string type_text(const RecordHeader& record) {
    return quote(std::string(1, static_cast<char>(record.type)));
}

Error record_error(const RecordHeader& record, ErrorCode code, const std::string& problem) {
    return {code, "the record at byte " + std::to_string(record.offset - record_header_size) + " " + problem};
}

} // namespace

Result<RecordReader> RecordReader::open(const std::filesystem::path& path, const FileLimits& limits) {
    RecordReader reader{limits};
    std::error_code failure;
    // This refuses a folder too, and a pipe, which `open` could block on for ever.
    reader.size_ = std::filesystem::file_size(path, failure);
    if (failure) {
        return system_error("open", failure);
    }
    auto file = OsFile::open(path, OsFile::Mode::read);
    if (!file) {
        return file.error();
    }
    reader.file_ = std::move(*file);
    return start(std::move(reader));
}

Result<RecordReader> RecordReader::open(ByteView bytes, const FileLimits& limits) {
    RecordReader reader{limits};
    reader.memory_ = bytes;
    reader.size_ = bytes.size();
    return start(std::move(reader));
}

Result<RecordReader> RecordReader::start(RecordReader reader) {
    if (const auto read = reader.read_file_header(); !read) {
        return read.error();
    }
    if (reader.size_ > reader.limits_.max_file_size) {
        return Error{ErrorCode::too_large, "the file has " + std::to_string(reader.size_) +
                                               " bytes, and the limit is " +
                                               std::to_string(reader.limits_.max_file_size) +
                                               ". Raise FileLimits::max_file_size to allow it"};
    }
    if (const auto found = reader.find_trailing_zeros(); !found) {
        return found.error();
    }
    return reader;
}

Result<> RecordReader::read_file_header() {
    std::array<std::byte, file_header_size> header{};
    position_ = std::min<std::uint64_t>(size_, header.size());
    const auto present = std::span{header}.first(static_cast<std::size_t>(position_));
    if (auto read = read_at(0, present); !read) {
        return read;
    }
    const auto kind = decode_file_header(present);
    if (!kind) {
        return kind.error();
    }
    kind_ = *kind;
    return {};
}

Result<> RecordReader::expect(FileKind kind) const {
    if (kind != kind_) {
        return Error{ErrorCode::foreign, kind == FileKind::save ? "the file is a replay, not a save"
                                                                : "the file is a save, not a replay"};
    }
    return {};
}

Result<RecordHeader> RecordReader::read_record_header() {
    std::array<std::byte, record_header_size> header{};
    if (size_ - position_ < header.size()) {
        return truncated_file(position_, header.size(), size_ - position_);
    }
    if (const auto counted = check_record_count(++count_); !counted) {
        return counted.error();
    }
    if (const auto read = read_at(position_, header); !read) {
        return read.error();
    }
    const RecordHeader record = decode_record_header(header, position_);
    if (!has_valid_checksum(header)) {
        return is_partly_written(header) ? ends_in_zeros()
                                         : record_error(record, ErrorCode::corrupt, "has a damaged header");
    }
    if (size_ - record.offset < record.stored_size) {
        return truncated_file(record.offset, record.stored_size, size_ - record.offset);
    }
    position_ = record.offset + record.stored_size;
    return record;
}

Result<> RecordReader::validate(const RecordHeader& record) const {
    if (!is_known(record.type) || record.codec > Codec::zstd) {
        return record_error(record, ErrorCode::unsupported,
                            "has type " + type_text(record) + " and codec " +
                                std::to_string(static_cast<unsigned>(record.codec)) +
                                ", which needs a newer build");
    }
    const std::size_t limit =
        std::min<std::size_t>(limits_.max_data_size, std::numeric_limits<std::ptrdiff_t>::max());
    if (record.size > limit) {
        return record_error(record, ErrorCode::too_large,
                            "holds " + std::to_string(record.size) + " bytes, and the limit is " +
                                std::to_string(limit) + raise_max_data_size);
    }
    if (record.codec == Codec::none ? record.stored_size != record.size : record.stored_size >= record.size) {
        return record_error(record, ErrorCode::corrupt,
                            "has inconsistent sizes: " + std::to_string(record.stored_size) +
                                " bytes stored for a payload of " + std::to_string(record.size));
    }
    if (auto in_range = check_tick_range(record.tick); !in_range) {
        return in_range;
    }
    if (record.type == RecordType::end &&
        (record.size != 0 || record.checksum != hash_bytes({}).value || position_ != size_)) {
        return record_error(record, ErrorCode::corrupt, "ends the file, but more follows");
    }
    return {};
}

Result<RecordHeader> RecordReader::next() {
    passed_players_.reset();
    auto record = read_record_header();
    while (record && is_optional(record->type)) {
        if (is_known(record->type)) {
            if (const auto checked = validate(*record); !checked) {
                return checked.error();
            }
            (record->type == RecordType::players ? passed_players_ : passed_content_) = *record;
        }
        record = read_record_header();
    }
    if (const auto checked = record ? validate(*record) : Result<>{}; !checked) {
        return checked.error();
    }
    if (const auto written = record ? check_fully_written(*record) : Result<>{}; !written) {
        return written.error();
    }
    return record;
}

Result<RecordHeader> RecordReader::next(RecordType type) {
    auto record = next();
    return record && record->type != type ? out_of_order(*record) : record;
}

Result<> RecordReader::find_next_header() {
    std::array<std::byte, 1024> buffer{};
    while (size_ - position_ >= record_header_size) {
        const auto block = std::span{buffer}.first(
            static_cast<std::size_t>(std::min<std::uint64_t>(size_ - position_, buffer.size())));
        if (auto read = read_at(position_, block); !read) {
            return read;
        }
        for (ByteView rest = block; rest.size() >= record_header_size; rest = rest.subspan(1), ++position_) {
            if (is_known(number_at<RecordType>(rest.data())) &&
                has_valid_checksum(rest.first(record_header_size))) {
                return {};
            }
        }
    }
    return {};
}

Result<Payload> RecordReader::read_stored(const RecordHeader& record) const {
    auto stored = Payload::allocate(record.stored_size);
    if (!stored) {
        return stored;
    }
    if (const auto read = read_at(record.offset, stored->bytes()); !read) {
        return read.error();
    }
    if (hash_bytes(stored->bytes()).value != record.checksum) {
        return record_error(record, ErrorCode::corrupt, "is damaged: its checksum is wrong");
    }
    return stored;
}

Result<Payload> RecordReader::read(const RecordHeader& record) const {
    auto stored = read_stored(record);
    if (!stored || record.codec == Codec::none) {
        return stored;
    }
    auto payload = Payload::allocate(record.size);
    if (const auto expanded = payload ? decompress(stored->bytes(), payload->bytes()) : Result<>{};
        !expanded) {
        return expanded.error();
    }
    return payload;
}

Result<Payload> RecordReader::read_next(RecordType type) {
    const auto record = next(type);
    return record ? read(*record) : record.error();
}

Error RecordReader::out_of_order(const RecordHeader& record) {
    return record_error(record, ErrorCode::corrupt,
                        "is out of order: it has type " + type_text(record) + " and tick " +
                            std::to_string(record.tick.value));
}

Result<> RecordReader::read_at(std::uint64_t offset, std::span<std::byte> out) const {
    if (file_.is_open()) {
        return file_.read(offset, out);
    }
    std::copy_n(memory_.data() + offset, out.size(), out.data());
    return {};
}

Result<> RecordReader::find_trailing_zeros() {
    std::array<std::byte, 4096> block{};
    for (zeros_from_ = size_; zeros_from_ != 0;) {
        const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(zeros_from_, block.size()));
        zeros_from_ -= count;
        if (auto read = read_at(zeros_from_, std::span{block}.first(count)); !read) {
            return read;
        }
        if (block != decltype(block){}) {
            const auto last = std::find_if(block.rbegin(), block.rend(),
                                           [](std::byte byte) { return byte != std::byte{0}; });
            zeros_from_ += static_cast<std::uint64_t>(block.rend() - last);
            break;
        }
    }
    return {};
}

/// Whether the trailing zeros explain the wrong checksum of the header at `position_`. A finished file may
/// end in a zero by chance, so any bytes of the checksum that come before the zeros must be right.
bool RecordReader::is_partly_written(ByteView invalid_header) const {
    if (zeros_from_ >= position_ + record_header_size) {
        return false;
    }
    Bytes expected{invalid_header.begin(), invalid_header.end() - 4};
    append_header_checksum(expected);
    const auto written = static_cast<std::ptrdiff_t>(std::max(zeros_from_, position_) - position_);
    return std::equal(expected.begin(), expected.begin() + written, invalid_header.begin());
}

/// A payload that overlaps the trailing zeros may really end in zeros. Only its checksum can tell.
Result<> RecordReader::check_fully_written(const RecordHeader& record) const {
    if (record.stored_size == 0 || record.offset + record.stored_size <= zeros_from_) {
        return {};
    }
    const auto stored = read_stored(record);
    if (!stored) {
        return stored.error().code == ErrorCode::corrupt ? ends_in_zeros() : stored.error();
    }
    return {};
}

Error RecordReader::ends_in_zeros() const {
    return {ErrorCode::truncated, "the file is cut short: it has only zeros from byte " +
                                      std::to_string(zeros_from_) + " of " + std::to_string(size_)};
}

} // namespace retick::detail
