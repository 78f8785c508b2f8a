#include "match/desync/world_exchange.hpp"

#include "connection/world_bytes.hpp"

#include <retick/snapshot/diff.hpp>

#include <utility>

namespace retick::detail {

WorldExchange::WorldExchange(const message::ExchangeWorlds& request, Side local, PeerId client,
                             std::size_t max_state_size, StateTransfer& transfer)
    : report_{.peer = client, .tick = request.tick, .is_first = request.is_first}, local_(local),
      max_state_size_(max_state_size), transfer_(transfer) {
    transfer_.download.allow(max_state_size);
}

void WorldExchange::offer(const World& confirmed) {
    if (confirmed.tick() != report_.tick || has_offered_) {
        return;
    }
    world_of(local_) = confirmed;
    if (const Result<SharedBytes> state = write_state(confirmed, transfer_.may_compress)) {
        has_offered_ = true;
        transfer_.upload.begin(*state);
    } else {
        write_error_ = state.error();
        offer_nothing();
    }
}

void WorldExchange::offer_last(const World& confirmed) {
    if (!has_offered_) {
        report_.tick = confirmed.tick();
        offer(confirmed);
    }
}

void WorldExchange::offer_nothing() {
    has_offered_ = true;
    transfer_.upload.begin(std::make_shared<std::vector<std::byte>>());
}

Outcome WorldExchange::finish(const Schema& schema) {
    if (const std::vector<std::byte> bytes = transfer_.download.take(); !bytes.empty()) {
        World& remote = world_of(local_ == Side::host ? Side::client : Side::host).emplace(schema);
        if (Outcome read = read_state(bytes, max_state_size_, remote); !read) {
            return read;
        }
        if (remote.tick() != report_.tick) {
            return protocol_error("got the world of " + name_of(remote.tick()) + ", expected " +
                                  name_of(report_.tick));
        }
    }
    report_.text = name_of(report_.tick) + ": " + describe_differences();
    return {};
}

std::string WorldExchange::describe_differences() const {
    if (!report_.host_world || !report_.peer_world) {
        return write_error_
                   ? "the worlds cannot be compared, since they cannot be sent: " + write_error_->message
                   : "the worlds cannot be compared, since one of them was no longer kept or could "
                     "not be sent";
    }
    const Diff differences = diff(*report_.host_world, *report_.peer_world);
    if (differences.empty()) {
        return "the worlds agree again, and those that differed were no longer kept";
    }
    const std::string text = to_string(differences, {"on the host", "on " + name_of(report_.peer)});
    return report_.is_first ? text : text + "\nearlier ticks may differ too, but were no longer kept";
}

} // namespace retick::detail
