#include "host/late_join.hpp"

#include "connection/world_bytes.hpp"

namespace retick::detail {
namespace {

/// Clients that ask within this time share one copy of the state, so connecting often cannot slow the host.
constexpr Time min_serialising_interval = std::chrono::milliseconds{500};

} // namespace

Outcome HostLateJoin::on(ClientRecord& client, const message::RequestState& request) {
    if (client.stage != ClientStage::accepted_late) {
        return unexpected(request, situation_of(client.stage));
    }
    client.stage = ClientStage::wants_state;
    return {};
}

void HostLateJoin::send_states() {
    if (last_serialised_at_ && session_.now - *last_serialised_at_ < min_serialising_interval) {
        return;
    }
    const MatchRunner& match = *session_.match;
    const World& world = match.sim().confirmed_world();
    std::optional<Result<SharedBytes>> plain;
    std::optional<Result<SharedBytes>> compressed;
    for (ClientRecord& client : clients_) {
        if (client.stage != ClientStage::wants_state) {
            continue;
        }
        StateTransfer& transfer = client.connection.transfer();
        std::optional<Result<SharedBytes>>& state = transfer.may_compress ? compressed : plain;
        if (!state) {
            state = write_state(world, transfer.may_compress);
            last_serialised_at_ = session_.now;
        }
        if (!*state) {
            clients_.disconnect(client,
                                over_limit("the host's world cannot be sent: " + state->error().message));
            continue;
        }
        client.stage = ClientStage::catching_up;
        transfer.upload.begin(**state);
        client.connection.inputs().stream_from(match.log_origin(world.tick()), false);
        client.checker.emplace(session_, past_, client.connection, client.id, world.tick());
    }
}

Outcome HostLateJoin::on(ClientRecord& client, const message::CaughtUp& caught_up) {
    if (client.stage != ClientStage::catching_up) {
        return unexpected(caught_up, situation_of(client.stage));
    }
    client.first_input = authority_.schedule_first_input(client);
    client.stage = ClientStage::playing;
    client.connection.send(message::FirstInputTick{client.first_input});
    return {};
}

} // namespace retick::detail
