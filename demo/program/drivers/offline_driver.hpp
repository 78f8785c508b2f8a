// A match with no network and no session: the reference result for the other drivers.
#pragma once

#include "program/drivers/driver.hpp"
#include "program/drivers/fixed_timestep.hpp"
#include "program/drivers/output_files.hpp"

namespace demo {

class OfflineDriver final : public Driver {
public:
    explicit OfflineDriver(const Options& options);

    void update(Time now) override;
    [[nodiscard]] bool paced() const override { return paced_; }
    [[nodiscard]] std::optional<Scene> scene() const override;
    void leave() override { end_ = world_.tick(); }
    [[nodiscard]] bool over() const override { return world_.tick() >= end_; }
    Outcome finish() override;

private:
    void step();

    arena::Arena arena_;
    retick::World world_ = arena_.make_world();
    retick::World previous_ = world_;
    retick::Simulation simulation_ = make_simulation(arena_);
    retick::TickInputs inputs_;
    retick::EventList events_;
    OutputFiles files_;
    Tick end_;
    bool paced_;
    FixedTimestep timestep_;
};

} // namespace demo
