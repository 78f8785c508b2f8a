// Builds a file in memory, record by record.
#pragma once

#include "format/container.hpp"

namespace retick::detail {

/// After an error it adds nothing more, and `take` returns that error.
class RecordWriter {
public:
    RecordWriter(FileKind kind, bool compress) : bytes_(encode_file_header(kind)), compress_(compress) {}

    void add(RecordType type, Tick tick, const Result<Bytes>& payload);
    /// The bytes added since the last call.
    Result<Bytes> take();

private:
    Result<> append(RecordType type, Tick tick, ByteView payload);

    Bytes bytes_;
    bool compress_;
    std::uint32_t count_ = 0;
    Result<> status_;
};

} // namespace retick::detail
