// Turns time into ticks, at a pace that keeps this peer level with another. Nothing here reaches the
// simulation, so it is free to use floating point.
#pragma once

#include <retick/net/transport.hpp>

#include <chrono>
#include <optional>

namespace retick::detail {

/// Enough time for a message and its answer, with one resend.
constexpr Time time_to_answer(Time round_trip) noexcept {
    return 2 * round_trip + std::chrono::milliseconds{250};
}

[[nodiscard]] inline double to_ticks(Time time, int tick_rate) noexcept {
    return std::chrono::duration<double>{time}.count() * tick_rate;
}

/// A smoothed estimate of where another simulation is now, in ticks.
class RemoteClock {
public:
    explicit RemoteClock(int tick_rate) noexcept : tick_rate_(tick_rate) {}

    void observe(double position, bool moving, Time now) noexcept;

    /// Nothing if the last observation is too old to use.
    [[nodiscard]] std::optional<double> position(Time now) const noexcept;

private:
    int tick_rate_;
    double position_ = 0;
    bool moving_ = false;
    std::optional<Time> observed_;
};

/// How a peer should correct its pace.
struct Steering {
    enum class Kind {
        none,
        follow,    ///< Stay level with the other clock, and jump ahead if far behind it.
        slow_down, ///< Only slow down, and only for a peer that cannot keep up by itself.
    };

    Kind kind = Kind::none;
    double ahead = 0; ///< In ticks.
};

class Pacer {
public:
    /// The most by which the pace departs from the tick rate, apart from jumps.
    static constexpr double max_rate_adjustment = 0.05;

    explicit Pacer(int tick_rate) noexcept : tick_rate_(tick_rate) {}

    /// Time that would make more than `max_due` ticks due is dropped.
    void add_time(Time elapsed, int max_due) noexcept;
    /// Sets the pace for the time to come. A jump makes ticks due at once.
    void steer(Steering steering, int max_due) noexcept;

    /// The ticks that are due, and the fraction of the next.
    [[nodiscard]] double accumulator() const noexcept { return accumulator_; }
    [[nodiscard]] double accumulator_after(Time elapsed) const noexcept {
        return accumulator_ + to_ticks(elapsed, tick_rate_) * (1 + rate_adjustment_);
    }
    [[nodiscard]] bool is_due() const noexcept { return accumulator_ >= 1; }
    /// The clock that it followed no longer counts.
    void forget_drift() noexcept { drift_ = rate_adjustment_ = 0; }
    void consume_tick() noexcept { accumulator_ -= 1; }
    /// The due tick cannot run. Time spent waiting is not made up for, or every stall would end in a rush.
    void stall() noexcept { accumulator_ = 1; }

private:
    int tick_rate_;
    /// Half a tick from either neighbour, so that frames at the tick rate run one tick each in spite of
    /// jitter.
    double accumulator_ = 1.5;
    double rate_adjustment_ = 0;
    double drift_ = 0; ///< The part of the adjustment that makes up for a clock that runs fast or slow.
    double last_elapsed_ = 0; ///< In ticks.
};

} // namespace retick::detail
