// The last seconds of a match, as a few worlds and the inputs between them.
#pragma once

#include <retick/net/instant_replay.hpp>
#include <retick/net/session_options.hpp>

#include <vector>

namespace retick::detail {

/// The inputs of an instant replay. The last of them arrive as they are confirmed.
struct ReplayFeed {
    Tick first;
    Tick end;
    std::vector<TickInputs> inputs{};

    [[nodiscard]] Tick available() const noexcept { return first + std::ssize(inputs); }
};

class RecentPast {
public:
    /// Begins with a confirmed world.
    RecentPast(const World& world, Time length, int tick_rate);
    RecentPast(const RecentPast&) = delete;
    RecentPast& operator=(const RecentPast&) = delete;
    ~RecentPast() { close_feeds(); }

    void add(const ConfirmedStep& step);
    /// No more ticks will be confirmed, so each replay ends with what it has.
    void close_feeds() noexcept;

    /// `end` may be a tick that is not confirmed yet.
    [[nodiscard]] InstantReplay play(Time length, Tick end, const Simulation& simulation);

private:
    [[nodiscard]] std::int64_t ticks_in(Time length) const noexcept;

    int tick_rate_;
    std::int64_t interval_; ///< From one kept world to the next.
    Tick first_;
    Tick newest_;
    std::vector<World> worlds_; ///< These two are rings, which begin with `first_`.
    std::vector<TickInputs> inputs_;
    std::vector<std::weak_ptr<ReplayFeed>> feeds_;
};

} // namespace retick::detail

struct retick::InstantReplay::State {
    World world;
    World previous;
    Simulation simulation;
    int tick_rate = 0;
    std::shared_ptr<detail::ReplayFeed> feed;

    std::optional<Time> last_update{};
    double ticks_due = 0;
    EventList raised{};
    std::vector<GameEvent> events{};
    std::vector<Tick> event_ticks{};
    std::uint64_t last_event_id = 0;
};
