// The one place that calls zstd, which a build may leave out.
#pragma once

#include "io/byte_io.hpp"

namespace retick::detail {

/// Appends a zstd frame. Returns false, and appends nothing, if that would save no space or there is no zstd.
bool append_compressed(Bytes& out, ByteView bytes);

/// `frame` is untrusted, and must fill `out` exactly.
Result<> decompress(ByteView frame, std::span<std::byte> out);

} // namespace retick::detail
