#include "rollback/rollback_sim.hpp"

#include "rollback/game_access.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/storage/missed_writes.hpp>

#include <algorithm>

namespace retick::detail {
namespace {

PlayerStatus status_between(bool was_playing, bool playing) {
    if (playing) {
        return was_playing ? PlayerStatus::present : PlayerStatus::joined;
    }
    return was_playing ? PlayerStatus::left : PlayerStatus::absent;
}

bool are_equal(std::span<const std::byte> a, std::span<const std::byte> b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
}

/// The status rests on the entry before too, which a late joiner may have had to predict.
bool was_predicted_right(const KnownInputs& known, PlayerId slot, Tick tick, const TickInputs& used,
                         std::vector<std::byte>& buffer) {
    const InputEntry entry = known.at(slot, tick);
    const auto input = used.input_bytes(slot);
    const auto commands = CommandsAccess::encoded(used, slot);
    return status_between(known.at(slot, tick - 1).is_playing(), entry.is_playing()) == used.status(slot) &&
           std::equal(input.begin(), input.end(), entry.input.begin()) &&
           are_equal(commands,
                     entry.commands.empty() ? entry.commands : known.whole_commands(slot, tick, buffer));
}

} // namespace

RollbackSim::RollbackSim(World world, Simulation simulation, Predictor predictor, EventTracker& events,
                         RollbackOptions options)
    : world_(std::move(world)), tick_(world_.tick()), names_(Access::origin(world_).names),
      simulation_(std::move(simulation)), predictor_(std::move(predictor)), options_(std::move(options)),
      inputs_used_(tick_), states_(options_.prediction_window, options_.tick_rate), events_(events) {
    Access::origin(world_).tick_rate = 0;
    events_.begin_match(tick_, options_.tick_rate);
    states_.save(world_, confirmed());
    if (options_.track_entities) {
        entities_.emplace(world_);
    }
    if (options_.track_corrections) {
        corrections_.emplace();
    }
}

const World& RollbackSim::previous_world() const {
    const World* previous = states_.find(tick_ - 1);
    return previous != nullptr ? *previous : world_;
}

const World& RollbackSim::saved(Tick tick) const {
    const World* world = states_.find(tick);
    require(world != nullptr, "a session looked for a world that it does not keep");
    return *world;
}

const World* RollbackSim::find_confirmed(Tick tick) const {
    return tick <= confirmed() ? states_.find(tick) : nullptr;
}

Tick RollbackSim::first_misprediction(const KnownInputs& known) const {
    Tick first = tick_;
    std::vector<std::byte> buffer;
    for (const PlayerId slot : known.log.slots()) {
        for (Tick tick = confirmed(); tick < std::min(first, known.end(slot)); ++tick) {
            if (!was_predicted_right(known, slot, tick, inputs_used_[tick], buffer)) {
                first = tick;
            }
        }
    }
    for (Tick tick = confirmed(); tick < first; ++tick) {
        if (!are_equal(CommandsAccess::encoded_of_host(inputs_used_[tick]),
                       known.log.whole_host_commands(tick, buffer))) {
            first = tick;
        }
    }
    return first;
}

int RollbackSim::rollback_if_mispredicted(const KnownInputs& known) {
    const bool is_resync = std::exchange(is_corrected_, false);
    const Tick first = is_resync ? confirmed() : first_misprediction(known);
    const Tick newest = tick_;
    if (first < newest) {
        const bool is_logged = corrections_ && !is_resync; // a resync has replaced the prediction already
        if (is_logged) {
            corrections_->begin_rollback(world_);
        }
        restore(first);
        // A step that finishes the match on the new timeline makes it shorter.
        while (world_.tick() < newest && !is_finished()) {
            simulate(known);
        }
        tick_ = world_.tick();
        inputs_used_.drop_from(tick_);
        if (is_logged) {
            corrections_->end_rollback(world_);
        }
    }
    confirm(known.log);
    return static_cast<int>(tick_ - first);
}

/// If the world of `tick` is not kept, makes it again from the inputs that made it. Their events have been
/// recorded already.
void RollbackSim::rebuild(Tick tick) {
    if (states_.find(tick) != nullptr) {
        return;
    }
    World& world = states_.working_copy(states_.newest_up_to(tick));
    while (world.tick() < tick) {
        simulation_.step(world, inputs_used_[world.tick()], {.tick_rate = options_.tick_rate});
    }
    states_.save(world, confirmed());
}

void RollbackSim::restore(Tick tick) {
    states_.drop_after(tick);
    rebuild(tick);
    world_ = saved(tick);
    is_finished_ = false;
    events_.rewind(tick);
    if (entities_) {
        entities_->rewind(tick);
    }
}

void RollbackSim::rewind_to(Tick tick) {
    if (tick < tick_) {
        restore(tick);
        tick_ = tick;
        inputs_used_.drop_from(tick);
    }
}

void RollbackSim::step(const KnownInputs& known) {
    inputs_used_.push();
    simulate(known);
    ++tick_;
    states_.on_step(confirmed());
    confirm(known.log);
}

void RollbackSim::inputs_for(const KnownInputs& known, Tick tick, TickInputs& inputs) const {
    if (inputs.player_count() == 0) {
        inputs = TickInputs{known.log.slots().size(), known.log.input_size()};
    }
    std::vector<std::byte> buffer;
    CommandsAccess::assign_to_host(inputs, known.log.whole_host_commands(tick, buffer));
    for (const PlayerId slot : known.log.slots()) {
        const Tick newest = known.end(slot) - 1;
        const InputEntry entry = known.at(slot, std::min(tick, newest));
        const bool was_playing = known.at(slot, std::min(tick - 1, newest)).is_playing();
        inputs.set_status(slot, status_between(was_playing, entry.is_playing()));
        if (!entry.is_playing()) {
            continue;
        }
        InputBytes bytes;
        const auto input = std::span{bytes}.first(entry.input.size());
        std::copy(entry.input.begin(), entry.input.end(), input.begin());
        if (tick > newest) {
            GameAccess::predict(predictor_, known.log.input_type(), slot, static_cast<int>(tick - newest),
                                input);
        }
        inputs.set_input_bytes(slot, input);
        const bool has_commands = tick <= newest && !entry.commands.empty();
        CommandsAccess::assign(inputs, slot,
                               has_commands ? known.whole_commands(slot, tick, buffer)
                                            : std::span<const std::byte>{});
    }
}

void RollbackSim::simulate(const KnownInputs& known) {
    const Tick tick = world_.tick();
    inputs_for(known, tick, inputs_used_[tick]);
    raised_.clear();
    is_finished_ = false;
    simulation_.step(world_, inputs_used_[tick],
                     {.tick_rate = options_.tick_rate, .events = &raised_, .finished = &is_finished_});
    Access::origin(world_).names = names_;
    events_.record(tick, raised_);
    states_.save(world_, confirmed());
    if (entities_) {
        entities_->record(world_);
    }
}

void RollbackSim::confirm(const InputLog& log) {
    const Tick end = std::min({tick_, log.first_incomplete_tick(), confirm_limit_.value_or(tick_)});
    while (confirmed() < end) {
        const Tick tick = confirmed();
        rebuild(tick + 1);
        const TickInputs& inputs = inputs_used_[tick]; // stays as it is until the next step
        inputs_used_.drop_before(tick + 1);
        events_.confirm_oldest();
        options_.on_confirmed({saved(tick), inputs, saved(tick + 1), std::exchange(is_fresh_, false)});
    }
    if (entities_) {
        entities_->confirm(confirmed());
    }
}

void RollbackSim::restart(const World& world) {
    tick_ = world.tick();
    inputs_used_.restart(tick_);
    events_.cancel_all(tick_);
    correct(world);
}

void RollbackSim::correct(const World& world) {
    world_ = world;
    Access::origin(world_).tick_rate = world.tick() == start_ ? 0 : options_.tick_rate;
    names_ = Access::origin(world).names;
    states_.clear();
    states_.save(world_, confirmed());
    if (entities_) {
        entities_->rewind(world_.tick());
        entities_->restart(world_);
    }
    is_fresh_ = true;
    is_corrected_ = true;
    is_finished_ = false;
    heeds_finish_ = true;
}

void RollbackSim::replay_step(World& world, const InputLog& log) {
    inputs_for({log}, world.tick(), replayed_);
    simulation_.step(world, replayed_, {.tick_rate = options_.tick_rate});
}

void RollbackSim::name_players(PlayerSet slots, std::string_view name) {
    const auto has_name = [&](PlayerId slot) {
        return names_ != nullptr ? (*names_)[slot.index] == name : name.empty();
    };
    if (std::all_of(slots.begin(), slots.end(), has_name)) {
        return;
    }
    auto names = std::make_shared<PlayerNames>(names_ != nullptr ? *names_ : PlayerNames{});
    for (const PlayerId slot : slots) {
        (*names)[slot.index] = name;
    }
    names_ = std::move(names);
}

void RollbackSim::check_for_missed_writes() const {
    check_whole_copy(Access::storage(world_), Access::storage(saved(world_.tick())));
}

void RollbackSim::publish() {
    if (entities_) {
        entities_->publish();
    }
    if (corrections_) {
        corrections_->publish();
    }
}

} // namespace retick::detail
