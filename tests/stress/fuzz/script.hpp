// A fuzzer's input as a script of what one peer is sent, and a transport in memory that records and plays it.
//
// An input is two bytes for the setting and then cues, each after a separator: a byte for its kind, and a
// message.
#pragma once

#include "fuzz_target.hpp"

#include <retick/net/transport.hpp>

#include <deque>

namespace fuzz {

struct Cue {
    enum class Kind : std::uint8_t { input, reliable, frame, connect, disconnect, count };

    Kind kind = Kind::frame;
    bool is_for_older = false; ///< For the connection before the newest.
    Bytes message;
};

struct Script {
    std::uint16_t setting = 0;
    std::vector<Cue> cues;
};

[[nodiscard]] Script script_from(std::span<const std::byte> input);
[[nodiscard]] Bytes input_from(const Script& script);

/// Delivers at once and loses nothing. What is sent on a script's connection goes nowhere.
class Mailbox final : public retick::Transport {
public:
    /// `client` must not be in use after this mailbox is gone, nor the other way round.
    void connect(Mailbox& client);
    /// Writes into `script` all that arrives on the connections that are made from now on.
    void record(Script& script);
    void play(const Cue& cue);

    std::optional<retick::TransportEvent> poll(retick::Time now) override;
    void send(retick::ConnectionId connection, retick::Channel channel,
              std::span<const std::byte> message) override;
    void flush(retick::Time /*now*/) override {}
    void disconnect(retick::ConnectionId connection) override;

private:
    struct Letter {
        Cue::Kind kind;
        std::size_t connection;
        Bytes message;
    };
    struct End {
        Mailbox* other = nullptr;
        std::size_t id_there = 0;
        bool is_open = true;
    };

    void post(std::size_t connection, Cue::Kind kind, std::span<const std::byte> message);
    void deliver(Letter letter);

    std::vector<End> ends_; ///< A connection's id is its index.
    std::size_t first_scripted_ = 0;
    std::deque<Letter> inbox_;
    Bytes current_;
    Script* tape_ = nullptr;
};

} // namespace fuzz
