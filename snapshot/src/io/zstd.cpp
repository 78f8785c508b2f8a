#include "io/zstd.hpp"

#include <retick/snapshot/detail/zstd.hpp>

#ifdef RETICK_WITH_ZSTD
#include <zstd.h>
#endif

namespace retick::detail {

#ifdef RETICK_WITH_ZSTD

bool has_zstd() noexcept {
    return true;
}

bool append_compressed(Bytes& out, ByteView bytes) {
    constexpr int level = 1; // key frames and state transfers are compressed in the middle of a match
    const std::size_t start = out.size();
    const auto room = append_room(out, bytes.size());
    const std::size_t size = ZSTD_compress(room.data(), room.size(), bytes.data(), bytes.size(), level);
    const bool is_smaller = ZSTD_isError(size) == 0 && size < bytes.size();
    out.resize(is_smaller ? start + size : start);
    return is_smaller;
}

Result<> decompress(ByteView frame, std::span<std::byte> out) {
    // Accept exactly one standard frame: zstd would also take several, and its legacy formats.
    if (frame.size() < 4 || number_at<std::uint32_t>(frame.data()) != ZSTD_MAGICNUMBER ||
        ZSTD_findFrameCompressedSize(frame.data(), frame.size()) != frame.size() ||
        ZSTD_decompress(out.data(), out.size(), frame.data(), frame.size()) != out.size()) {
        return Error{ErrorCode::corrupt, "a record does not decompress to its stated size of " +
                                             std::to_string(out.size()) + " bytes"};
    }
    return {};
}

#else

bool has_zstd() noexcept {
    return false;
}

bool append_compressed(Bytes& /*out*/, ByteView /*bytes*/) {
    return false;
}

Result<> decompress(ByteView /*frame*/, std::span<std::byte> /*out*/) {
    return Error{ErrorCode::unsupported,
                 "the file is compressed, and this build has no zstd (RETICK_WITH_ZSTD)"};
}

#endif

} // namespace retick::detail
