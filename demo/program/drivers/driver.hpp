// The interface through which the terminal and the window run a match: offline, networked or replayed.
#pragma once

#include "program/outcome.hpp"

#include <retick/core/event.hpp>
#include <retick/core/result.hpp>
#include <retick/net/session_reports.hpp>

namespace demo {

/// Changes with the rules, so that a peer or a recording that would desync is refused at the start.
inline constexpr const char* game_version = "arena 2";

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
    std::span<const std::string>
        names{};                     ///< Of whoever flies or last flew each slot's ship, as far as is known.
    retick::EntityChanges changes{}; ///< Those of the last update, if there is a window.
    bool has_rolled_back = false;    ///< In the last update.
};

/// Advances one match, frame by frame.
class Driver {
public:
    Driver() = default;
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    virtual ~Driver() = default;

    /// Once a frame.
    virtual void update(Time now) = 0;
    /// Often, between frames.
    virtual void idle(Time /*now*/) {}
    /// Whether the next update should wait for the next frame.
    [[nodiscard]] virtual bool paced() const = 0;
    /// Nothing while there is no world yet.
    [[nodiscard]] virtual std::optional<Scene> scene() const = 0;
    /// Why the match is not running normally. Empty if it is.
    [[nodiscard]] virtual std::string status_text() const { return {}; }

    /// Ends the match early. It may take a few more updates to be over.
    virtual void leave() = 0;
    [[nodiscard]] virtual bool over() const = 0;
    /// Closes the files. Call it once, when the match is over.
    virtual Outcome finish() = 0;

    /// Lets a person take the place of the local bot.
    void set_player_input(const arena::Input& input) { player_input_ = input; }

protected:
    [[nodiscard]] const std::optional<arena::Input>& player_input() const { return player_input_; }

private:
    std::optional<arena::Input> player_input_;
};

/// The arena's rules. With `corrupt_at`, a step to that tick also changes one field, as a bug might.
retick::Simulation make_simulation(const arena::Arena& arena, std::optional<std::int64_t> corrupt_at = {});

/// Changes one field, in a way that the game does not correct by itself.
void corrupt(retick::World& world, const arena::Arena& arena);

/// Checks settings that came from a host or a file.
retick::Result<arena::Settings> read_settings(std::span<const std::byte> bytes);
/// The settings of a save or a recording, if this version of the game made it.
retick::Result<arena::Settings> read_file_settings(const std::string& file);

} // namespace demo
