#include "desync/world_exchange.hpp"

#include "connection/world_bytes.hpp"

#include <retick/snapshot/diff.hpp>

#include <utility>

namespace retick::detail {
namespace {

std::string describe_desync(const DesyncReport& report) {
    const std::string prefix = name_of(report.tick) + ": ";
    if (!report.host_world || !report.peer_world) {
        return prefix + "the worlds cannot be compared, since one of them was no longer kept";
    }
    const Diff differences = diff(*report.host_world, *report.peer_world);
    if (differences.empty()) {
        return prefix + "the worlds agree again, and those that differed were no longer kept";
    }
    const std::string text = prefix + to_string(differences, {"on the host", "on " + name_of(report.peer)});
    return report.is_first ? text : text + "\nearlier ticks may differ too, but were no longer kept";
}

} // namespace

Inspection::Inspection(const message::Inspect& subject, PeerId peer, bool on_host, std::size_t max_state_size,
                       Link& link, StateTransfer& transfer)
    : report_{.peer = peer, .tick = subject.tick, .is_first = subject.is_first}, on_host_(on_host),
      max_state_size_(max_state_size), link_(link), transfer_(transfer) {
    transfer_.download.allow(max_state_size);
}

void Inspection::offer(const World& confirmed) {
    if (confirmed.tick() == tick() && !std::exchange(has_offered_, true)) {
        (on_host_ ? report_.host_world : report_.peer_world) = confirmed;
        transfer_.upload.begin(write_state(confirmed, transfer_.may_compress), link_);
    }
}

void Inspection::offer_nothing() {
    has_offered_ = true;
    transfer_.upload.begin(std::make_shared<std::vector<std::byte>>(), link_);
}

Fault Inspection::explain(const Schema& schema, Journal& journal) {
    if (const std::vector<std::byte> bytes = transfer_.download.take(); !bytes.empty()) {
        World& other = (on_host_ ? report_.peer_world : report_.host_world).emplace(schema);
        if (Fault found = read_state(bytes, max_state_size_, other)) {
            return found;
        }
        if (other.tick() != tick()) {
            return fault(EndReason::protocol_error, "a state is not of the tick that was asked for");
        }
    }
    report_.text = describe_desync(report_);
    journal.desync_explained(std::move(report_));
    return {};
}

} // namespace retick::detail
