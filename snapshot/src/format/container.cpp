#include "format/container.hpp"

#include "io/zstd.hpp"

#include <retick/snapshot/hash.hpp>

#include <array>
#include <limits>
#include <new>

namespace retick::detail {
namespace {

constexpr std::string_view file_magic = "\x89RETICK\n";
constexpr std::size_t file_header_size = 16;
constexpr std::size_t record_header_size = 32;

/// Leaves room to count on from any stored tick, and to subtract any two.
bool is_storable(Tick tick) {
    constexpr std::int64_t limit = std::int64_t{1} << 62U;
    return tick.value > -limit && tick.value < limit;
}

/// Each kind of header ends in 32 bits of the hash of the rest.
void seal_header(Bytes& header) {
    append_number<std::uint32_t>(header, hash_bytes(header).value);
}

bool is_sealed(ByteView header) {
    const ByteView rest = header.first(header.size() - 4);
    return number_at<std::uint32_t>(&header[rest.size()]) ==
           static_cast<std::uint32_t>(hash_bytes(rest).value);
}

Bytes encode_header(const RecordHeader& record) {
    Bytes header;
    append_number<std::uint8_t>(header, record.type);
    append_number<std::uint8_t>(header, record.codec);
    append_number<std::uint16_t>(header, 0);
    append_number<std::uint32_t>(header, record.stored_size);
    append_number<std::uint32_t>(header, record.size);
    append_number<std::int64_t>(header, record.tick.value);
    append_number<std::uint64_t>(header, record.checksum);
    seal_header(header);
    return header;
}

RecordHeader decode_header(ByteView header, std::uint64_t position) {
    return {.type = number_at<RecordType>(header.data()),
            .codec = number_at<Codec>(&header[1]),
            .stored_size = number_at<std::uint32_t>(&header[4]),
            .size = number_at<std::uint32_t>(&header[8]),
            .tick = {number_at<std::int64_t>(&header[12])},
            .checksum = number_at<std::uint64_t>(&header[20]),
            .offset = position + record_header_size};
}

bool is_optional(RecordType type) {
    return type >= RecordType{'a'} && type <= RecordType{'z'};
}

bool is_known(RecordType type) {
    return std::string_view{"GMSWKTE"}.find(static_cast<char>(type)) != std::string_view::npos;
}

Error record_fault(const RecordHeader& record, ErrorCode code, const std::string& fault) {
    return {code, "the record at byte " + std::to_string(record.offset - record_header_size) + " " + fault};
}

Error too_many_records() {
    return {ErrorCode::too_large,
            "the file is past the limit of " + std::to_string(max_records) + " records"};
}

} // namespace

RecordWriter::RecordWriter(FileKind kind, bool compress) : compress_(compress) {
    append_bytes(bytes_, std::as_bytes(std::span{file_magic.data(), file_magic.size()}));
    append_number<std::uint16_t>(bytes_, format_version);
    append_number<std::uint16_t>(bytes_, kind);
    seal_header(bytes_);
}

void RecordWriter::add(RecordType type, Tick tick, const Result<Bytes>& payload) {
    if (error_) {
        return;
    }
    if (!payload) {
        error_ = payload.error();
    } else if (std::uint64_t{payload->size()} >> 32U != 0 || !is_storable(tick)) {
        error_ = {ErrorCode::too_large,
                  "a file holds no record of 4 GiB or more, and no tick of 2^62 or more"};
    } else if (++count_ > max_records) {
        error_ = too_many_records();
    } else {
        const std::size_t start = bytes_.size();
        append_room(bytes_, record_header_size);
        const bool compressed = compress_ && append_compressed(bytes_, *payload);
        if (!compressed) {
            append_bytes(bytes_, *payload);
        }
        const ByteView stored = ByteView{bytes_}.subspan(start + record_header_size);
        const Bytes header = encode_header({.type = type,
                                            .codec = compressed ? Codec::zstd : Codec::none,
                                            .stored_size = static_cast<std::uint32_t>(stored.size()),
                                            .size = static_cast<std::uint32_t>(payload->size()),
                                            .tick = tick,
                                            .checksum = hash_bytes(stored).value});
        std::copy(header.begin(), header.end(), &bytes_[start]);
    }
}

Result<Bytes> RecordWriter::take() {
    return error_ ? Result<Bytes>{*error_} : std::exchange(bytes_, {});
}

Result<Payload> Payload::allocate(std::size_t size) {
    Payload payload;
    payload.data_.reset(new (std::nothrow) std::byte[size]);
    payload.size_ = size;
    if (payload.data_ == nullptr) {
        return Error{ErrorCode::too_large,
                     "there is no memory for the " + std::to_string(size) + " bytes it needs"};
    }
    return payload;
}

Result<RecordReader> RecordReader::open(const std::filesystem::path& path, const FileLimits& limits) {
    RecordReader reader{limits};
    std::error_code failure;
    // This refuses a folder too, and a pipe, whose opening could wait for ever.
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
                                               std::to_string(reader.limits_.max_file_size)};
    }
    if (const auto found = reader.find_final_zeros(); !found) {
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
    if (!file_magic.starts_with(as_text(present).substr(0, file_magic.size()))) {
        return Error{ErrorCode::foreign, "the file is not a retick save or replay"};
    }
    if (present.size() < header.size()) {
        return cut_short();
    }
    const auto version = number_at<std::uint16_t>(&header[8]);
    if (!is_sealed(header) || version == 0) {
        return Error{ErrorCode::corrupt, "the file's header is damaged"};
    }
    if (version > format_version) {
        return Error{ErrorCode::unsupported, "the file is of the newer format version " +
                                                 std::to_string(version) + ", and this build reads up to " +
                                                 std::to_string(format_version)};
    }
    kind_ = number_at<FileKind>(&header[10]);
    if (kind_ != FileKind::save && kind_ != FileKind::replay) {
        return Error{ErrorCode::unsupported, "the file is of a newer kind than saves and replays"};
    }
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
        return cut_short();
    }
    if (++count_ > max_records) {
        return too_many_records();
    }
    if (const auto read = read_at(position_, header); !read) {
        return read.error();
    }
    const RecordHeader record = decode_header(header, position_);
    if (!is_sealed(header)) {
        return is_torn(header) ? cut_short()
                               : record_fault(record, ErrorCode::corrupt, "has a damaged header");
    }
    if (size_ - record.offset < record.stored_size) {
        return cut_short();
    }
    position_ = record.offset + record.stored_size;
    return record;
}

Result<> RecordReader::check(const RecordHeader& record) const {
    if (!is_known(record.type) || record.codec > Codec::zstd) {
        return record_fault(record, ErrorCode::unsupported, "is of a kind that needs a newer build");
    }
    const std::size_t limit =
        std::min<std::size_t>(limits_.max_data_size, std::numeric_limits<std::ptrdiff_t>::max());
    if (record.size > limit) {
        return record_fault(record, ErrorCode::too_large,
                            "holds " + std::to_string(record.size) + " bytes, and the limit is " +
                                std::to_string(limit));
    }
    if (record.codec == Codec::none ? record.stored_size != record.size : record.stored_size >= record.size) {
        return record_fault(record, ErrorCode::corrupt, "has sizes that contradict each other");
    }
    if (!is_storable(record.tick)) {
        return record_fault(record, ErrorCode::too_large, "has a tick of 2^62 or more");
    }
    if (record.type == RecordType::end &&
        (record.size != 0 || record.checksum != hash_bytes({}).value || position_ != size_)) {
        return record_fault(record, ErrorCode::corrupt, "ends the file, but more follows");
    }
    return {};
}

Result<RecordHeader> RecordReader::next() {
    auto record = read_record_header();
    while (record && is_optional(record->type)) {
        record = read_record_header();
    }
    if (const auto checked = record ? check(*record) : Result<>{}; !checked) {
        return checked.error();
    }
    if (const auto written = record ? check_written(*record) : Result<>{}; !written) {
        return written.error();
    }
    return record;
}

Result<RecordHeader> RecordReader::next(RecordType type) {
    auto record = next();
    return record && record->type != type ? out_of_place(*record) : record;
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
        return record_fault(record, ErrorCode::corrupt, "is damaged: its checksum is wrong");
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

Error RecordReader::out_of_place(const RecordHeader& record) {
    return record_fault(record, ErrorCode::corrupt, "is out of place");
}

Result<> RecordReader::read_at(std::uint64_t offset, std::span<std::byte> out) const {
    if (file_.is_open()) {
        return file_.read(offset, out);
    }
    std::copy_n(memory_.data() + offset, out.size(), out.data());
    return {};
}

Result<> RecordReader::find_final_zeros() {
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

/// Whether the final zeros can account for the fault in the header at `position_`. A finished file may end in
/// a zero by chance, so whatever stands before them of the header's checksum must be right.
bool RecordReader::is_torn(ByteView unsealed_header) const {
    if (zeros_from_ >= position_ + record_header_size) {
        return false;
    }
    Bytes resealed{unsealed_header.begin(), unsealed_header.end() - 4};
    seal_header(resealed);
    const auto written = static_cast<std::ptrdiff_t>(std::max(zeros_from_, position_) - position_);
    return std::equal(resealed.begin(), resealed.begin() + written, unsealed_header.begin());
}

/// A payload that reaches into the final zeros may have its own zeros there, and only its checksum can tell.
Result<> RecordReader::check_written(const RecordHeader& record) const {
    if (record.stored_size == 0 || record.offset + record.stored_size <= zeros_from_) {
        return {};
    }
    const auto stored = read_stored(record);
    if (!stored) {
        return stored.error().code == ErrorCode::corrupt ? cut_short() : stored.error();
    }
    return {};
}

Error RecordReader::cut_short() const {
    return {ErrorCode::truncated, "the file is cut short after " + std::to_string(size_) + " bytes"};
}

} // namespace retick::detail
