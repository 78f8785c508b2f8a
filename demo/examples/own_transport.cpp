// A transport of one's own. This one joins two peers in memory; one for a platform's relay or for WebRTC has
// the same four functions.
#include "tutorial/game.hpp"

#include <retick/net/session.hpp>
#include <retick/snapshot/hash.hpp>

#include <deque>
#include <iostream>

using namespace std::chrono_literals;

struct QueuedEvent {
    retick::TransportEvent::Kind kind;
    retick::Channel channel{};
    std::vector<std::byte> bytes;
};
using Queue = std::deque<QueuedEvent>;

// A queue loses nothing and keeps the order, which suits every channel. Only `input` may do worse.
class MemoryTransport final : public retick::Transport {
public:
    MemoryTransport(Queue& in, Queue& out) : in_(in), out_(out) { out_.push_back({.kind = Kind::connected}); }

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

    // A host with several clients gives each connection a number of its own.
    static constexpr retick::ConnectionId only_connection{1};

    Queue& in_;
    Queue& out_;
    QueuedEvent current_{};
    bool open_ = true;
};

int main() {
    Queue to_host;
    Queue to_client;
    MemoryTransport host_end{to_host, to_client};
    MemoryTransport client_end{to_client, to_host};
    auto host = retick::Session::host(host_end, make_game(), {.match = {.end_tick = retick::Tick{300}}});
    auto client = retick::Session::join(client_end, make_game());

    for (retick::Time now{}; !host->ending() || !client->ending(); now += 16ms) {
        host->update(now);
        client->update(now);
    }

    std::cout << client->ending()->message << '\n';
    const bool finished = client->ending()->reason == retick::EndReason::finished;
    return finished && hash(host->world()) == hash(client->world()) ? 0 : 1;
}
