// The connection to one other peer. The host has one for each client, and a client has one for the host.
#pragma once

#include "connection/host_command_channel.hpp"
#include "connection/input_channel.hpp"
#include "connection/message_sender.hpp"
#include "connection/state_transfer.hpp"

namespace retick::detail {

/// This peer's end of all its connections: the transport, and the totals of what crosses it.
struct Endpoint {
    Transport& transport;
    Traffic& sent;
    Traffic& received;
};

/// Deals with input packets, state transfers and silence by itself, and hands on the other messages.
class Connection {
public:
    /// One without an id stands in for a peer that has yet to connect.
    Connection(const Endpoint& endpoint, std::optional<ConnectionId> id, Side remote, Time now) noexcept;
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    [[nodiscard]] std::optional<ConnectionId> id() const noexcept { return sender_.connection(); }

    void send(const Message& message) { sender_.send(message); }
    [[nodiscard]] HostCommandChannel& host_commands() noexcept { return host_commands_; }
    /// Does nothing the second time.
    void disconnect() { sender_.disconnect(); }
    [[nodiscard]] bool is_connected() const noexcept { return sender_.is_connected(); }

    /// On a client: goes on over a new connection to the same host. It fills in the counts of `resume`, and
    /// leaves the last connection open.
    void resume_on(ConnectionId connection, message::Resume& resume);
    /// On the host: goes on over the connection that `resume` came by, unless messages are lost for good.
    [[nodiscard]] bool take_over(Connection& fresh, const message::Resume& resume, Time now);
    /// They pass from a candidate's connection to that of the host which it becomes.
    [[nodiscard]] MessageStreams& streams() noexcept { return sender_.streams(); }

    /// Reads a message from the transport. `handle(const Body&)` is called for one that is the session's
    /// business, and returns an `Outcome`.
    template <class Handler>
    Outcome receive(const TransportEvent& event, Time now, Handler handle) {
        if (Outcome received = read(event, now); !received) {
            return received;
        }
        for (const message::HostCommands& batch : host_commands_.arrived()) {
            if (Outcome handled = handle(batch); !handled) {
                return handled;
            }
        }
        if (!message_) {
            return {};
        }
        return std::visit(
            [&]<class Body>(const Body& body) -> Outcome {
                if constexpr (std::is_same_v<Body, message::StateReceived>) {
                    return on(body);
                } else {
                    return handle(body);
                }
            },
            *message_);
    }

    /// Is called when the client is given a match. Until then, unreliable packets are ignored. `match` must
    /// last until `close`, or the next `open`.
    void open(std::uint16_t tag, Time round_trip, bool remote_reads_zstd, const MatchRunner& match,
              int tick_rate);
    void close() noexcept;
    [[nodiscard]] bool is_open() const noexcept { return inputs_.has_value(); }
    /// As it was last measured, also when the connection is closed.
    [[nodiscard]] Time round_trip() const noexcept {
        return inputs_ ? inputs_->round_trip() : last_round_trip_;
    }
    /// These need `open`.
    [[nodiscard]] InputChannel& inputs() { return *inputs_; }
    [[nodiscard]] const InputChannel& inputs() const { return *inputs_; }
    [[nodiscard]] StateTransfer& transfer() noexcept { return *transfer_; }
    [[nodiscard]] const StateTransfer& transfer() const noexcept { return *transfer_; }

    /// Sends this update's input packets, and acknowledges its chunks.
    void send_inputs(Time now, const SendPolicy& policy);
    /// It grows with each packet that moves a transfer forward.
    [[nodiscard]] std::uint64_t transfer_progress() const noexcept;
    /// Ends the transfers, and ignores whatever arrives from now on.
    void stop_receiving();

    /// The time since the last message that was of use. Stray packets do not keep a connection alive.
    [[nodiscard]] Time silence(Time now) const noexcept { return now - last_received_; }
    void reset_silence(Time now) noexcept { last_received_ = now; }
    /// Since `check_interruption` last found it silent.
    [[nodiscard]] Time time_since_interruption(Time now) const noexcept {
        return last_interrupted_ ? now - *last_interrupted_ : Time::max();
    }
    /// `interrupted` or `resumed`, if the silence has passed `threshold` or has ended since the last call.
    std::optional<message::PeerEvent::Type> check_interruption(Time now, Time threshold) noexcept;

    /// Fills in the traffic, and if it is open the measurements.
    void fill_stats(PeerStats& stats, Time now) const noexcept;

private:
    /// Leaves a reliable message in `message_`.
    Outcome read(const TransportEvent& event, Time now);
    Outcome read_reliable(Channel channel, Message message);
    Outcome on(const message::StateReceived& received);
    Outcome read_command_packet(std::span<const std::byte> bytes);
    Outcome read_transfer_packet(std::span<const std::byte> bytes);
    Outcome read_input_packet(std::span<const std::byte> packet, Time now);

    Side remote_;
    MessageSender sender_;
    HostCommandChannel host_commands_{sender_};
    std::optional<InputChannel> inputs_;
    std::optional<StateTransfer> transfer_;
    /// Not a local variable, since the library's frames are not unwound if one of the game's functions
    /// throws.
    std::optional<Message> message_;

    Traffic received_;
    Traffic& total_received_;
    Time last_received_;
    Time last_round_trip_{};
    bool is_interrupted_ = false;
    std::optional<Time> last_interrupted_;
    bool is_receiving_ = true;
    bool awaits_second_resume_ = false;
    std::uint64_t receipts_total_ = 0;  ///< The sum of the counts in the last `Received`.
    bool has_cancelled_upload_ = false; ///< So a receipt for it may still come.
};

} // namespace retick::detail
