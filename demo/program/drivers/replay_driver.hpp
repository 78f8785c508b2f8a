// A recording that is being played back.
#pragma once

#include "program/drivers/driver.hpp"
#include "program/drivers/fixed_timestep.hpp"
#include "program/drivers/output_files.hpp"

namespace demo {

/// In a window it plays in real time and stays open at the end. Otherwise it runs straight to the end, or to
/// the tick that the options seek.
class ReplayDriver final : public Driver {
public:
    ReplayDriver(arena::Arena arena, retick::ReplayPlayer player, const Options& options);

    void update(Time now) override;
    [[nodiscard]] bool paced() const override { return in_window_; }
    [[nodiscard]] std::optional<Scene> scene() const override;
    [[nodiscard]] std::string status_text() const override { return error_.value_or(""); }
    void leave() override { left_ = true; }
    [[nodiscard]] bool over() const override;
    Outcome finish() override;

    [[nodiscard]] const retick::ReplayPlayer& player() const { return player_; }
    [[nodiscard]] bool paused() const { return paused_ || player_.at_end(); }
    void set_paused(bool paused) { paused_ = paused; }
    void seek(Tick tick);

private:
    void keep_error(const retick::Result<>& result);

    arena::Arena arena_;
    retick::ReplayPlayer player_;
    retick::World previous_;
    retick::EventList events_;
    OutputFiles files_;
    FixedTimestep timestep_;
    std::optional<std::string> error_;
    bool in_window_;
    bool paused_;
    bool left_ = false;
};

} // namespace demo
