// A match as the terminal and the window see it, whether it is offline, networked or replayed.
#pragma once

#include "program/outcome.hpp"

#include <retick/core/event.hpp>
#include <retick/core/result.hpp>

namespace demo {

/// Changes with the rules, so that a peer or a recording that would desync is refused at the start.
inline constexpr const char* game_version = "arena 1";

/// What there is to draw. It is valid until the next update.
struct Scene {
    const arena::Arena& arena;
    const retick::World& previous;
    const retick::World& current;
    float blend = 1;
    const retick::World& confirmed;
    const retick::EventList& events; ///< Those raised in the last update.
    std::optional<Tick> end;
    std::optional<retick::PlayerId> local_player;
};

class Match {
public:
    Match() = default;
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;
    virtual ~Match() = default;

    /// Once a frame.
    virtual void update(Time now) = 0;
    /// Often, between frames.
    virtual void idle(Time /*now*/) {}
    /// Whether the next update should wait for the next frame.
    [[nodiscard]] virtual bool paced() const = 0;
    /// Nothing while there is no world yet.
    [[nodiscard]] virtual std::optional<Scene> scene() const = 0;
    /// What keeps the match from running as usual, in words, if anything does.
    [[nodiscard]] virtual std::string hindrance() const { return {}; }

    /// Ends the match early. It may take a few more updates to be over.
    virtual void leave() = 0;
    [[nodiscard]] virtual bool over() const = 0;
    /// Closes the files. Call it once, when the match is over.
    virtual Outcome finish() = 0;

    /// Lets a person take the place of the local bot.
    void steer(const arena::Input& input) { steering_ = input; }

protected:
    [[nodiscard]] const std::optional<arena::Input>& steering() const { return steering_; }

private:
    std::optional<arena::Input> steering_;
};

/// The arena's rules. With `corrupt_at`, a step to that tick also changes one field, as a bug might.
retick::Simulation make_simulation(const arena::Arena& arena, std::optional<std::int64_t> corrupt_at = {});

/// Changes one field, in a way that the game does not mend by itself.
void corrupt(retick::World& world, const arena::Arena& arena);

/// Checks settings that came from a host or a file.
retick::Result<arena::Settings> read_settings(std::span<const std::byte> bytes);

} // namespace demo
