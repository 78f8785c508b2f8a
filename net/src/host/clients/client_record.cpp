#include "host/clients/client_record.hpp"

namespace retick::detail {

bool ClientRecord::has_departed() const noexcept {
    return is(ClientStage::disconnecting, ClientStage::gone);
}

bool ClientRecord::is_admitted() const noexcept {
    return !is(ClientStage::awaiting_hello, ClientStage::awaiting_application,
               ClientStage::awaiting_join_request) &&
           !has_departed();
}

bool ClientRecord::is_loading() const noexcept {
    using enum ClientStage;
    return is(awaited, changing_match, needs_world, wants_world, loading_world);
}

bool ClientRecord::is_in_match() const noexcept {
    using enum ClientStage;
    return is(accepted_late, wants_state, catching_up, playing);
}

PlayerSet ClientRecord::active_players() const noexcept {
    return part_->inputs_ && is(ClientStage::playing, ClientStage::awaited) ? players() : PlayerSet{};
}

const char* ClientRecord::situation() const noexcept {
    switch (stage_) {
    case ClientStage::awaiting_hello:
        return "waiting for Hello";
    case ClientStage::awaiting_application:
        return "waiting for Application";
    case ClientStage::awaiting_join_request:
    case ClientStage::changing_match:
        return "waiting for JoinRequest";
    case ClientStage::needs_world:
    case ClientStage::wants_world:
    case ClientStage::loading_world:
        return "the client is being sent the starting world";
    case ClientStage::in_lobby:
    case ClientStage::finished:
        return "waiting for the match to start";
    case ClientStage::accepted_late:
    case ClientStage::wants_state:
    case ClientStage::catching_up:
        return "the client is joining late";
    default:
        return "the client is playing";
    }
}

void ClientRecord::accept(MatchPhase phase, bool has_world, Tick confirmed) {
    part_.emplace(confirmed);
    if (phase == MatchPhase::waiting) {
        stage_ = has_world ? ClientStage::in_lobby : ClientStage::needs_world;
    } else {
        stage_ = phase == MatchPhase::started ? ClientStage::accepted_late : ClientStage::finished;
    }
}

void ClientRecord::offer_another_match(Tick confirmed) {
    forget_match(confirmed);
    stage_ = ClientStage::changing_match;
}

void ClientRecord::on_state_requested() noexcept {
    stage_ = is(ClientStage::needs_world) ? ClientStage::wants_world : ClientStage::wants_state;
}

void ClientRecord::on_state_sent() noexcept {
    stage_ = is(ClientStage::wants_world) ? ClientStage::loading_world : ClientStage::catching_up;
}

void ClientRecord::start_checking(HostDesyncChecker checker) {
    part_->host_commands_ = {checker.agreed(), checker.agreed()};
    part_->checker_.emplace(std::move(checker));
}

void ClientRecord::start_playing(Tick first, const TypeInfo& input_type) {
    stage_ = is(ClientStage::awaited) ? ClientStage::awaited : ClientStage::playing;
    part_->first_input_ = first;
    if (!players().empty()) {
        connection_.inputs().receive_into(part_->inputs_.emplace(players(), input_type, first));
        connection_.inputs().set_own_slots(players(), first);
    }
}

void ClientRecord::finish(Tick confirmed) {
    part_.emplace(confirmed).has_finished_ = true;
    stage_ = ClientStage::finished;
}

void ClientRecord::forget_match(Tick confirmed) {
    connection_.inputs().stop();
    part_.emplace(confirmed);
}

void ClientRecord::await(Seat seat, Tick confirmed) {
    seat_ = std::move(seat);
    part_.emplace(confirmed);
    is_following_ = true;
    stage_ = ClientStage::awaited;
}

bool ClientRecord::await_again() {
    if (!is_following()) {
        return false;
    }
    connection_.disconnect();
    part_->checker_.reset();
    stage_ = ClientStage::awaited;
    return true;
}

void ClientRecord::take_seat_of(ClientRecord& awaited, const RejoinToken& token, Tick confirmed) {
    seat_ = std::exchange(awaited.seat_, std::nullopt);
    seat_->token = TokenCheck{token};
    awaited.close();
    part_.emplace(confirmed);
    is_following_ = true;
    stage_ = ClientStage::finished;
}

void ClientRecord::stop_receiving() {
    part_->checker_.reset();
    connection_.stop_receiving();
}

void ClientRecord::let_go(Time deadline, bool must_answer) {
    stop_receiving();
    stage_ = ClientStage::disconnecting;
    close_by_ = deadline;
    owes_answer_ = must_answer;
}

void ClientRecord::close() {
    stop_receiving();
    stage_ = ClientStage::gone;
    connection_.disconnect();
}

} // namespace retick::detail
