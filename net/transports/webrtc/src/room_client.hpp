// This peer's seat in a room. It takes the seat back whenever the connection to the server is lost.
#pragma once

#include "platform.hpp"

#include <retick/net/detail/room_protocol.hpp>

namespace retick::detail {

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

    [[nodiscard]] bool is_seated() const noexcept { return is_seated_; }
    /// After a lost connection, it is set once the first attempt to return has failed, and until one
    /// succeeds.
    [[nodiscard]] const std::optional<Error>& error() const noexcept { return error_; }
    [[nodiscard]] std::string code() const { return error_ ? "" : shown_room_code(code_); }
    [[nodiscard]] MemberId self() const noexcept { return self_; }
    /// `none` between two hosts.
    [[nodiscard]] MemberId host() const noexcept { return host_; }
    [[nodiscard]] const IceConfig& ice() const noexcept { return ice_; }

private:
    void dial(std::string_view request, const std::string& details);
    void watch_connection(Time now);
    std::optional<Signal> on_message(std::string_view text, Time now);
    void take_seat(std::string_view text);
    void take_servers(std::string_view text);
    void on_refusal(std::string_view text, Time now);
    void send_role();
    void on_lost(const std::string& why, Time now);
    void fail(ErrorCode code, std::string message);

    WebRtcPlatform& platform_;
    std::string url_;
    Time timeout_;
    std::unique_ptr<WebSocket> socket_; ///< Null between two attempts, and after an error that is final.
    std::optional<Time> answer_due_;
    Time last_heard_{};
    std::optional<Time> next_dial_;
    Time backoff_{};
    std::optional<Error> error_;

    std::string code_;
    std::string keys_; ///< They prove that the seat is this peer's.
    MemberId self_ = MemberId::none;
    MemberId host_ = MemberId::none;
    bool is_seated_ = false;
    bool is_hosting_;
    IceConfig ice_;
};

} // namespace retick::detail
