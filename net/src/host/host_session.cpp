#include "host/host_session.hpp"

#include "connection/world_bytes.hpp"
#include "protocol/compatibility.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// Joiners that come within this time share one copy of the state, so connecting often cannot slow the host.
constexpr Time state_sharing_interval = std::chrono::milliseconds{500};
/// How long the host waits, after its own last tick, for peers that are heard but do not finish.
constexpr Time finishing_patience = std::chrono::seconds{60};
/// A longer frame is the host's own hitch, and is not held against a joiner.
constexpr Time max_blamed_frame = std::chrono::milliseconds{250};

} // namespace

Host::Host(Transport& transport, Game game, const HostOptions& options)
    : Peer(transport, options.local, options.match, SessionState::waiting),
      admission_(options, fingerprint_of(game)) {
    id_ = PeerId::host;
    players_ = PlayerSet::first(options.local_players);
    hashes_.push() = hash(game.world);
    set_up(std::move(game));
    match_->local_players().take(players_, match_->start());
}

Ending Host::farewell() const {
    return {EndReason::host_left, "the host ended the match"};
}

void Host::run(Time elapsed) {
    if (!parting_inputs_ && is_ready_to_leave()) {
        state_ = SessionState::closing;
        closing_deadline_ = now_ + options_.timeout;
        parting_inputs_.emplace();
        for (const PlayerId slot : match_->log().slots()) {
            (*parting_inputs_)[slot.index] = match_->log().end(slot);
        }
    }
    if (state_ == SessionState::waiting && !starts_at_ && admission_.has_enough_to_start()) {
        start();
    }
    if (starts_at_) {
        advance(elapsed);
        share_state();
    }

    const bool has_progressed = match_->take_progress();
    for (const auto& guest : guests_) {
        if (const Fault found = tend(*guest, elapsed)) {
            dismiss(*guest, *found);
        }
    }
    for (const auto& guest : guests_) {
        if (guest->is_admitted()) {
            guest->line->send(now_, has_progressed, *match_, match_->log().slots(), guest->link);
            guest->transfer.upload.pump(guest->link);
        }
    }
    if (state_ == SessionState::closing) {
        close();
    }
    forget_the_past();
}

/// Everyone begins at the same moment, which leaves time for the first inputs to be relayed.
void Host::start() {
    Time wait{};
    for (const auto& guest : guests_) {
        if (guest->stage == Guest::Stage::lobby && !guest->players.empty() && settings_.paced) {
            wait = std::max<Time>(wait, guest->line->round_trip() * 3 / 2 + std::chrono::milliseconds{50});
        }
    }
    wait = std::min(wait, max_claimed_time);
    starts_at_ = now_ + wait;
    for (const auto& guest : guests_) {
        if (guest->stage == Guest::Stage::lobby) {
            guest->stage = Guest::Stage::playing;
            guest->first_input = match_->start();
            guest->link.send(message::Start{wait});
            begin_audit(*guest, match_->start());
        }
    }
}

void Host::advance(Time elapsed) {
    seal_roster();
    if (state_ == SessionState::waiting && match_->prepare(input_delay()) && now_ >= *starts_at_) {
        begin_running();
        elapsed = {};
    }
    if (state_ == SessionState::running) {
        play(elapsed, drive());
        for (const auto& guest : guests_) {
            guest->stalled_frames +=
                match_->is_stalled() && guest->is_last_with_inputs(match_->log()) ? 1U : 0U;
        }
        seal_roster();
    } else {
        match_->reconcile();
    }
    drop_laggards(elapsed);
    if (state_ == SessionState::running && match_->is_over()) {
        state_ = SessionState::closing;
        closing_deadline_ = now_ + finishing_patience;
    }
}

Drive Host::drive() const {
    Drive drive{.delay = input_delay(), .window = settings_.prediction_window, .paced = settings_.paced};
    for (const auto& guest : guests_) {
        if (guest->granted().empty() || guest->line->remote_tick() < guest->first_input) {
            continue;
        }
        const std::optional<double> clock = guest->line->remote_clock(now_);
        if (clock && (drive.steering == Steering::Kind::none || *clock < drive.target)) {
            drive.steering = Steering::Kind::yield;
            drive.target = *clock;
        }
    }
    return drive;
}

PlayerSet Host::granted_slots() const {
    std::uint16_t bits = players_.bits();
    for (const auto& guest : guests_) {
        bits |= guest->granted().bits();
    }
    return PlayerSet{bits};
}

/// Declares the empty slots empty so far ahead that nobody ever waits for them.
void Host::seal_roster() {
    const PlayerSet granted = granted_slots();
    Tick end = match_->timeline().tick() + settings_.tick_rate / 2 + match_->max_ticks_per_update();
    for (const PlayerId slot : granted) {
        end = std::max(end, std::min(match_->log().end(slot), match_->timeline().tick() + max_input_lead));
    }
    seal(PlayerSet{static_cast<std::uint16_t>(match_->log().slots().bits() & ~granted.bits())}, end);
}

void Host::seal(PlayerSet slots, Tick end) {
    for (const PlayerId slot : slots) {
        while (match_->log().end(slot) < end) {
            match_->log().push_absent(slot);
        }
    }
}

/// A peer that is heard but gives no inputs would otherwise stall the others for ever.
void Host::drop_laggards(Time elapsed) {
    const Tick complete = match_->log().complete();
    const bool is_held = !match_->position().moving && complete <= match_->timeline().tick();
    if (std::exchange(held_at_, complete) != complete || !is_held || state_ == SessionState::closing) {
        held_for_ = {};
        return;
    }
    held_for_ += std::min(elapsed, max_blamed_frame);
    if (held_for_ < 2 * options_.timeout) {
        return;
    }
    for (const auto& guest : guests_) {
        if (guest->is_last_with_inputs(match_->log())) {
            dismiss(*guest, {EndReason::timed_out, "the peer held up the match by giving no inputs"});
        }
    }
}

void Host::share_state() {
    if (state_shared_at_ && now_ - *state_shared_at_ < state_sharing_interval) {
        return;
    }
    SharedBytes plain;
    SharedBytes compressed;
    for (const auto& guest : guests_) {
        if (guest->stage == Guest::Stage::wants_state) {
            const World& world = match_->timeline().confirmed_world();
            SharedBytes& state = guest->transfer.may_compress ? compressed : plain;
            state = state ? state : write_state(world, guest->transfer.may_compress);
            state_shared_at_ = now_;
            guest->stage = Guest::Stage::following;
            guest->transfer.upload.begin(state, guest->link);
            guest->line->stream_from(match_->log_origin(world.tick()), false);
            begin_audit(*guest, world.tick());
        }
    }
}

void Host::begin_audit(Guest& guest, Tick from) {
    guest.audit.emplace(
        Audit::Context{*match_, hashes_, settings_, options_, journal_, guest.link, guest.transfer}, guest.id,
        from);
}

void Host::on_confirmed(const World& world) {
    ++newly_confirmed_;
    if (match_->checks().is_checked(world.tick())) {
        hashes_.push() = hash(world);
    }
    for (const auto& guest : guests_) {
        if (guest->audit) {
            guest->audit->on_confirmed(world);
        }
    }
}

void Host::close() {
    const auto has_parting_inputs = [&](const Guest& guest) {
        const PlayerSet slots = match_->log().slots();
        return guest.stage != Guest::Stage::playing ||
               std::all_of(slots.begin(), slots.end(), [&](PlayerId slot) {
                   return guest.line->exchange()->acknowledged()[slot.index] >=
                          (*parting_inputs_)[slot.index];
               });
    };
    for (const auto& guest : guests_) {
        if (guest->stage >= Guest::Stage::closing) {
            continue;
        }
        if (!guest->is_admitted() ||
            (parting_inputs_ && (has_parting_inputs(*guest) || now_ >= closing_deadline_))) {
            dismiss(*guest, farewell());
        } else if (now_ >= closing_deadline_) {
            dismiss(*guest, {EndReason::fell_behind, "the peer did not reach the end of the match in time"});
        }
    }
    if (std::all_of(guests_.begin(), guests_.end(),
                    [](const auto& guest) { return guest->stage == Guest::Stage::gone; })) {
        end(parting_inputs_ ? Ending{EndReason::left, farewell().message} : finish());
    }
}

void Host::forget_the_past() {
    const Tick confirmed = match_->timeline().confirmed();
    Tick inputs_from = confirmed - 1; // a late joiner's log starts a tick before its state
    Tick states_from = confirmed + max_lag;
    for (const auto& guest : guests_) {
        if (!guest->audit) {
            continue;
        }
        inputs_from = guest->line->exchange()->least_acknowledged(match_->log().slots(), inputs_from);
        states_from = std::min(states_from, guest->audit->agreed());
    }
    match_->log().forget_before(inputs_from);
    match_->timeline().want_states_from(states_from);
    hashes_.drop_before(match_->checks().check_from(std::min(states_from, confirmed)));
}

} // namespace retick::detail
