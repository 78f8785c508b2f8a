#include "format/record_writer.hpp"

#include "io/zstd.hpp"

#include <retick/snapshot/hash.hpp>

#include <utility>

namespace retick::detail {

void RecordWriter::add(RecordType type, Tick tick, const Result<Bytes>& payload) {
    if (status_) {
        status_ = payload ? append(type, tick, *payload) : payload.error();
    }
}

Result<Bytes> RecordWriter::take() {
    return status_ ? Result<Bytes>{std::exchange(bytes_, {})} : status_.error();
}

Result<> RecordWriter::append(RecordType type, Tick tick, ByteView payload) {
    if (std::uint64_t{payload.size()} >> 32U != 0) {
        return Error{ErrorCode::too_large, "a record of " + std::to_string(payload.size()) +
                                               " bytes is too large: each must be under 4 GiB"};
    }
    if (auto in_range = check_tick_range(tick); !in_range) {
        return in_range;
    }
    if (auto counted = check_record_count(++count_); !counted) {
        return counted;
    }
    const std::size_t start = bytes_.size();
    append_room(bytes_, record_header_size);
    const bool compressed = compress_ && append_compressed(bytes_, payload);
    if (!compressed) {
        append_bytes(bytes_, payload);
    }
    const ByteView stored = ByteView{bytes_}.subspan(start + record_header_size);
    const Bytes header = encode_record_header({.type = type,
                                               .codec = compressed ? Codec::zstd : Codec::none,
                                               .stored_size = static_cast<std::uint32_t>(stored.size()),
                                               .size = static_cast<std::uint32_t>(payload.size()),
                                               .tick = tick,
                                               .checksum = hash_bytes(stored).value});
    std::copy(header.begin(), header.end(), &bytes_[start]);
    return {};
}

} // namespace retick::detail
