// What the host keeps of one connection: its allowances, and what has been said on it.
#pragma once

#include "connection/rate_limit.hpp"
#include "match/user_messages.hpp"

#include <utility>

namespace retick::detail {

/// What the host has promised a client that it will admit, if that turns out to have the right game.
struct Reservation {
    PeerId peer{};
    PlayerSet players;
    std::optional<RejoinToken> token; ///< The one that the client showed.
};

class ClientLink {
public:
    enum class Answer : std::uint8_t { unexpected, to_earlier_offer, to_latest_offer };

    ClientLink(Time now, Time timeout) noexcept
        : user_messages_(user_message_allowance(timeout)), last_progress_(now) {}

    void refill(Time elapsed, std::int64_t ticks_confirmed) noexcept {
        packets_.refill(elapsed, static_cast<double>(ticks_confirmed) * input_packets_per_tick);
        user_messages_.refill(elapsed);
    }
    /// These three return false if the client is past its allowance.
    [[nodiscard]] bool charge_packet() noexcept { return packets_.take(); }
    [[nodiscard]] bool charge_message(std::size_t size) noexcept {
        return user_messages_.take(user_message_cost(size));
    }
    [[nodiscard]] bool charge_repeat(std::size_t size) noexcept {
        return repeats_.take(user_message_cost(size));
    }

    /// Returns the number of the offer of a match. The client answers each, in order.
    [[nodiscard]] std::uint64_t make_offer() noexcept { return offers_made_++; }
    [[nodiscard]] Answer take_answer(std::uint64_t offer) noexcept {
        if (offers_answered_ == offers_made_ || offer != offers_answered_) {
            return Answer::unexpected;
        }
        return ++offers_answered_ == offers_made_ ? Answer::to_latest_offer : Answer::to_earlier_offer;
    }

    /// The profile that came before `JoinRequest`. Once the client is admitted, the roster has it.
    void keep_profile(const PeerProfile& profile) { profile_ = profile; }
    [[nodiscard]] const PeerProfile& profile() const noexcept { return profile_; }

    /// It counts from `Application` to `JoinRequest`.
    [[nodiscard]] const Reservation& reservation() const noexcept { return reservation_; }
    void reserve(const Reservation& reservation) noexcept { reservation_ = reservation; }

    /// These two return true the first time only.
    [[nodiscard]] bool note_command_types() noexcept { return !std::exchange(has_listed_commands_, true); }
    [[nodiscard]] bool note_successors_sent() noexcept { return !std::exchange(knows_successors_, true); }

    /// Returns false for a `Resume` that a later one has overtaken.
    [[nodiscard]] bool note_resume(std::uint64_t attempt) noexcept {
        return std::exchange(last_resume_, std::max(last_resume_, attempt)) < attempt;
    }
    /// Whether the client has gone on with another host.
    [[nodiscard]] bool has_moved() const noexcept { return has_moved_; }
    void note_moved() noexcept { has_moved_ = true; }

    /// The serial of the last `Voters` that the client has acknowledged.
    [[nodiscard]] std::uint64_t voters_received() const noexcept { return voters_received_; }
    void note_voters_received(std::uint64_t serial) noexcept { voters_received_ = serial; }

    /// The client gives no input for this tick or later.
    [[nodiscard]] std::optional<Tick> leaves_on() const noexcept { return leaves_on_; }
    /// Returns false if the client has said so before.
    [[nodiscard]] bool note_leave(Tick tick) noexcept { return !std::exchange(leaves_on_, tick); }

    /// How long the others have been waiting for this client while no transfer moved. Is called once a frame.
    [[nodiscard]] Time time_held_up(Time now, bool is_waited_for, std::uint64_t transfer_progress) noexcept {
        if (std::exchange(transfer_progress_, transfer_progress) != transfer_progress || !is_waited_for) {
            last_progress_ = now;
        }
        return now - last_progress_;
    }

    /// The host's frames in which it waited for this client's input.
    [[nodiscard]] std::uint64_t stalled_frames() const noexcept { return stalled_frames_; }
    void count_stalled_frame() noexcept { ++stalled_frames_; }

private:
    RateLimit packets_{input_packets_per_second, input_packet_burst};
    RateLimit user_messages_;
    RateLimit repeats_{0, max_repeated_user_messages};
    std::uint64_t offers_made_ = 0;
    std::uint64_t offers_answered_ = 0;
    PeerProfile profile_;
    Reservation reservation_;
    bool has_listed_commands_ = false;
    bool knows_successors_ = false;
    bool has_moved_ = false;
    std::uint64_t last_resume_ = 0;
    std::uint64_t voters_received_ = 0;
    std::optional<Tick> leaves_on_;
    Time last_progress_;
    std::uint64_t transfer_progress_ = 0;
    std::uint64_t stalled_frames_ = 0;
};

} // namespace retick::detail
