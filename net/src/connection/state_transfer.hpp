// The state transfers of one connection, one in each direction.
#pragma once

#include "connection/state_download.hpp"
#include "connection/state_upload.hpp"

namespace retick::detail {

struct StateTransfer {
    StateTransfer(MessageSender& messages, std::uint16_t tag, bool remote_reads_zstd) noexcept
        : upload(messages, tag), download(messages, tag), may_compress(remote_reads_zstd) {}

    StateUpload upload;
    StateDownload download;
    bool may_compress;
};

} // namespace retick::detail
