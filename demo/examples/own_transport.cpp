// A transport of one's own. This one joins two peers in memory; one for a platform's relay or for WebRTC has
// the same four functions.
#include "tutorial/game.hpp"

#include <retick/net/session.hpp>
#include <retick/snapshot/hash.hpp>

#include <deque>
#include <iostream>

using namespace std::chrono_literals;

struct Parcel {
    retick::TransportEvent::Kind kind;
    retick::Channel channel{};
    std::vector<std::byte> bytes;
};
using Tube = std::deque<Parcel>;

// A tube loses nothing and keeps the order, which suits every channel. Only `input` may do worse.
class TubeTransport final : public retick::Transport {
public:
    TubeTransport(Tube& in, Tube& out) : in_(in), out_(out) { out_.push_back({.kind = Kind::connected}); }

    std::optional<retick::TransportEvent> poll(retick::Time /*now*/) override {
        if (!open_ || in_.empty()) {
            return std::nullopt;
        }
        current_ = std::move(in_.front()); // The event's bytes must last until the next poll.
        in_.pop_front();
        open_ = current_.kind != Kind::disconnected;
        return retick::TransportEvent{current_.kind, only_connection, current_.channel, current_.bytes};
    }

    void send(retick::ConnectionId /*to*/, retick::Channel channel,
              std::span<const std::byte> bytes) override {
        if (open_) {
            out_.push_back({Kind::message, channel, {bytes.begin(), bytes.end()}});
        }
    }

    void flush(retick::Time /*now*/) override {} // `send` holds nothing back.

    void disconnect(retick::ConnectionId /*connection*/) override {
        if (std::exchange(open_, false)) {
            out_.push_back({.kind = Kind::disconnected});
        }
    }

private:
    using Kind = retick::TransportEvent::Kind;

    // A host with several guests gives each connection a number of its own.
    static constexpr retick::ConnectionId only_connection{1};

    Tube& in_;
    Tube& out_;
    Parcel current_{};
    bool open_ = true;
};

int main() {
    Tube to_host;
    Tube to_guest;
    TubeTransport host_end{to_host, to_guest};
    TubeTransport guest_end{to_guest, to_host};
    auto host = retick::Session::host(host_end, make_game(), {.match = {.end_tick = retick::Tick{300}}});
    auto guest = retick::Session::join(guest_end, make_game());

    for (retick::Time now{}; !host->ending() || !guest->ending(); now += 16ms) {
        host->update(now);
        guest->update(now);
    }

    std::cout << guest->ending()->message << '\n';
    const bool finished = guest->ending()->reason == retick::EndReason::finished;
    return finished && hash(host->world()) == hash(guest->world()) ? 0 : 1;
}
