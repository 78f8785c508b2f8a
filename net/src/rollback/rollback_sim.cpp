#include "rollback/rollback_sim.hpp"

#include "rollback/game_access.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/storage/missed_writes.hpp>
#include <retick/core/profiler.hpp>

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
    const World* previous = states_.find(world_.tick() - 1);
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
    const bool is_due_again = disposable_from_ && *disposable_from_ < known.first_incomplete_tick();
    Tick first = is_due_again ? *disposable_from_ : world_.tick();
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

int RollbackSim::rollback_if_mispredicted(const KnownInputs& known, bool is_step_next) {
    const bool is_resync = std::exchange(is_corrected_, false);
    const Tick first = is_resync ? confirmed() : first_misprediction(known);
    const bool rolls_back = first < (is_resync ? tick_ : world_.tick());
    // A resync has replaced the prediction already.
    const bool is_logged = rolls_back && corrections_ && !is_resync;
    if (is_logged) {
        corrections_->begin_rollback(world_);
    }
    if (rolls_back) {
        has_rolled_back_ = true;
        restore(first, known.first_incomplete_tick());
    }
    simulate_until(known, tick_, is_step_next ? std::nullopt : std::optional{tick_ - 1});
    if (is_logged) {
        corrections_->end_rollback(world_);
    }
    confirm(known.log);
    if (!is_step_next) {
        keep_previous_world();
    }
    return rolls_back ? static_cast<int>(world_.tick() - first) : 0;
}

/// A save pays only if its tick is not simulated again before it is confirmed.
bool RollbackSim::saves_predictions() const noexcept {
    return rollback_share_ < 0.5F && !disposable_from_;
}

void RollbackSim::keep(const World& world) {
    if (states_.find(world.tick()) == nullptr) {
        states_.save(world, confirmed());
    }
}

void RollbackSim::keep_previous_world() {
    if (world_.tick() > confirmed()) {
        rebuild(world_.tick() - 1);
    }
}

void RollbackSim::cull(World& world) const {
    const ProfiledZone zone{Zone::cull, "cull"};
    const Tick tick = world.tick();
    options_.cull(world, local_players_);
    world.set_tick(tick);
}

/// As it was last simulated. Its events have been recorded already.
void RollbackSim::repeat_step(World& world, DebugDrawing* drawing) {
    const Tick tick = world.tick();
    if (tick == culled_on_) {
        cull(world);
    }
    simulation_.step(world, tick < confirmed() ? last_confirmed_inputs_ : inputs_used_[tick],
                     {.tick_rate = options_.tick_rate,
                      .predicted = disposable_from_ && tick >= *disposable_from_,
                      .drawing = drawing});
    Access::origin(world).names = names_;
}

const DebugDrawing& RollbackSim::debug_drawing() {
    states_.keep_one_more(); // a pause can take the world back to the confirmed one
    if (!std::exchange(is_drawn_, true)) {
        drawing_.clear();
        if (const World* const previous = states_.find(world_.tick() - 1)) {
            repeat_step(states_.working_copy(*previous), &drawing_);
        }
    }
    return drawing_;
}

/// If the world of `tick` is not kept, makes it again from the inputs that made it.
void RollbackSim::rebuild(Tick tick) {
    if (states_.find(tick) != nullptr) {
        return;
    }
    World& world = states_.working_copy(states_.newest_up_to(tick));
    while (world.tick() < tick) {
        repeat_step(world);
    }
    states_.save(world, confirmed());
}

/// Of the worlds that it must make again on the way, it keeps those up to `keep_until`.
void RollbackSim::restore(Tick tick, Tick keep_until) {
    states_.drop_after(tick);
    disposable_from_ = disposable_from_ < tick ? disposable_from_ : std::nullopt;
    culled_on_ = culled_on_ < tick ? culled_on_ : std::nullopt;
    {
        const ProfiledZone zone{Zone::restore, "restore"};
        world_ = states_.newest_up_to(tick);
    }
    while (world_.tick() < tick) {
        repeat_step(world_);
        if (world_.tick() <= keep_until) {
            keep(world_);
        }
    }
    is_finished_ = false;
    is_drawn_ = false;
    events_.rewind(tick);
    if (entities_) {
        entities_->rewind(tick);
    }
}

void RollbackSim::rewind_to(Tick tick) {
    if (tick < world_.tick()) {
        restore(tick, tick);
        keep_previous_world();
    }
    if (tick < tick_) {
        tick_ = tick;
        inputs_used_.drop_from(tick);
    }
}

void RollbackSim::step(const KnownInputs& known) {
    rollback_share_ += ((std::exchange(has_rolled_back_, false) ? 1.0F : 0.0F) - rollback_share_) / 8;
    inputs_used_.push();
    ++tick_;
    simulate_until(known, tick_, tick_ - 1);
    states_.on_step(confirmed(), saves_predictions());
    confirm(known.log);
}

/// A step that finishes the match makes the timeline shorter.
void RollbackSim::simulate_until(const KnownInputs& known, Tick end, std::optional<Tick> tick_to_keep) {
    const Tick last = predicts_ ? end : std::min(end, known.first_incomplete_tick());
    while (world_.tick() < last && !is_finished()) {
        if (world_.tick() == tick_to_keep) {
            keep(world_);
        }
        simulate(known);
    }
    if (is_finished()) {
        tick_ = world_.tick();
        inputs_used_.drop_from(tick_);
    }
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
    const bool is_predicted = disposable_from_ || tick >= known.first_incomplete_tick();
    if (is_predicted && options_.cull && !local_players_.empty() && !culled_on_) {
        keep(world_);
        culled_on_ = tick;
        disposable_from_ = disposable_from_.value_or(tick);
        cull(world_);
    }
    raised_.clear();
    is_finished_ = false;
    is_drawn_ = false;
    bool has_asked = false;
    simulation_.step(world_, inputs_used_[tick],
                     {.tick_rate = options_.tick_rate,
                      .events = &raised_,
                      .finished = &is_finished_,
                      .predicted = is_predicted,
                      .asked = &has_asked});
    if (is_predicted && has_asked) {
        disposable_from_ = disposable_from_.value_or(tick);
    }
    // With a part of the world left out, a step may see a victory on every tick, and would stop the clock.
    is_finished_ = is_finished_ && !disposable_from_;
    Access::origin(world_).names = names_;
    events_.record(tick, raised_);
    if (!is_predicted || saves_predictions()) {
        states_.save(world_, confirmed());
    }
    if (entities_) {
        entities_->record(world_);
    }
}

void RollbackSim::confirm(const InputLog& log) {
    const Tick end = std::min({world_.tick(), log.first_incomplete_tick(), confirm_limit_.value_or(tick_),
                               disposable_from_.value_or(tick_)});
    while (confirmed() < end) {
        const Tick tick = confirmed();
        rebuild(tick + 1);
        std::swap(last_confirmed_inputs_, inputs_used_[tick]);
        inputs_used_.drop_before(tick + 1);
        events_.confirm_oldest();
        options_.on_confirmed(
            {saved(tick), last_confirmed_inputs_, saved(tick + 1), std::exchange(is_fresh_, false)});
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
    disposable_from_.reset();
    culled_on_.reset();
    is_fresh_ = true;
    is_corrected_ = true;
    is_drawn_ = false;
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
