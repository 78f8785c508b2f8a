#include "program/internet.hpp"

#ifdef RETICK_WITH_WEBRTC

#include "program/process/clock.hpp"

#include <retick/encryption/encrypted_transport.hpp>
#include <retick/webrtc/webrtc_transport.hpp>

#include <thread>

namespace demo {

using retick::WebRtcTransport;

retick::Result<> check_internet_options(const Options& options) {
    const auto key = retick::parse_key(options.key);
    return key || options.key.empty() ? retick::Result<>{} : key.error();
}

std::unique_ptr<retick::Transport> encrypt(retick::Transport& inner, bool is_host, const Options& options) {
    if (options.key.empty()) {
        return nullptr;
    }
    const auto make = is_host ? retick::EncryptedTransport::host : retick::EncryptedTransport::join;
    return std::make_unique<retick::EncryptedTransport>(
        *make(inner, {.key = *retick::parse_key(options.key)}));
}

retick::Result<std::unique_ptr<retick::Transport>> enter_room(Options& options) {
    const retick::WebRtcOptions webrtc{.connect_timeout = 2 * options.timeout};
    const bool is_host = options.command == Command::host;
    auto transport = is_host ? WebRtcTransport::host(options.rooms, webrtc)
                             : WebRtcTransport::join(options.rooms, options.room, webrtc);
    if (!transport) {
        return transport.error();
    }
    // Nobody can connect before there is a code, so no event is lost.
    while (is_host && (options.room = transport->room_code()).empty()) {
        if (const std::optional<retick::Error> error = transport->transport_status().error) {
            return *error;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
        (void)transport->poll(steady_now());
    }
    return std::unique_ptr<retick::Transport>{std::make_unique<WebRtcTransport>(*std::move(transport))};
}

} // namespace demo

#else

namespace demo {
namespace {

retick::Error left_out() {
    return {retick::ErrorCode::unsupported,
            "this build has no --key and no --rooms: `scripts/internet build` adds them"};
}

} // namespace

retick::Result<> check_internet_options(const Options& options) {
    return options.key.empty() && options.rooms.empty() ? retick::Result<>{} : left_out();
}

std::unique_ptr<retick::Transport> encrypt(retick::Transport& /*inner*/, bool /*is_host*/,
                                           const Options& /*options*/) {
    return nullptr;
}

retick::Result<std::unique_ptr<retick::Transport>> enter_room(Options& /*options*/) {
    return left_out();
}

} // namespace demo

#endif
