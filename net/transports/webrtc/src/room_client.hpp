// This peer's place in a room.
#pragma once

#include "platform.hpp"

#include <retick/net/detail/room_protocol.hpp>

namespace retick::detail {

/// The URL that `typed` means.
Result<std::string> parse_rooms_url(std::string_view typed);
Result<std::string> parse_room_code(std::string_view typed);

class RoomClient {
public:
    struct Signal {
        MemberId from;
        std::optional<std::string> payload; ///< None if that member has left the room.
    };

    /// With no code, it makes a room.
    RoomClient(WebRtcPlatform& platform, std::string url, const std::optional<std::string>& code,
               Time timeout);

    std::optional<Signal> poll(Time now);
    void signal(MemberId to, const std::string& payload);
    void set_hosting(bool is_host);

    [[nodiscard]] bool is_seated() const noexcept { return self_ != MemberId::none && !error_; }
    [[nodiscard]] const std::optional<Error>& error() const noexcept { return error_; }
    [[nodiscard]] const std::string& code() const noexcept { return code_; }
    [[nodiscard]] MemberId self() const noexcept { return self_; }
    /// `none` between two hosts.
    [[nodiscard]] MemberId host() const noexcept { return host_; }
    [[nodiscard]] const IceConfig& ice() const noexcept { return ice_; }

private:
    std::optional<Signal> on_message(std::string_view text);
    void take_servers(std::string_view text);
    void fail(ErrorCode code, std::string message);

    std::string url_;
    std::unique_ptr<WebSocket> socket_; ///< Null after an error.
    Time timeout_;
    std::optional<Time> deadline_;
    std::optional<Error> error_;
    std::string code_;
    MemberId self_ = MemberId::none;
    MemberId host_ = MemberId::none;
    bool is_hosting_;
    IceConfig ice_;
};

} // namespace retick::detail
