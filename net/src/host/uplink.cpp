#include "host/uplink.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// What a client that has been silent for longer last reported is out of date.
constexpr Time max_report_age = std::chrono::milliseconds{500};

} // namespace

/// A queue on the uplink delays every client, and one on a client's own line only that one. The lower median
/// tells them apart, and no minority can move it by lying.
Time HostUplink::shared_queue_delay(const ClientTable& clients, Time now) {
    delays_.clear();
    for (const ClientRecord& client : clients) {
        if (client.is_admitted() && client.connection().silence(now) < max_report_age) {
            delays_.push_back(client.connection().inputs().queue_delay());
        }
    }
    if (delays_.empty()) {
        return {};
    }
    const auto median = delays_.begin() + (std::ssize(delays_) - 1) / 2;
    std::nth_element(delays_.begin(), median, delays_.end());
    return *median;
}

void HostUplink::send(ClientTable& clients, Time now, bool has_progressed) {
    downloading_.clear();
    for (ClientRecord& client : clients) {
        if (client.is_admitted() && client.connection().transfer().upload.is_active()) {
            downloading_.push_back(&client);
        }
    }
    const SendPolicy policy{has_progressed, !downloading_.empty(), shared_queue_delay(clients, now)};
    for (ClientRecord& client : clients) {
        if (client.is_admitted()) {
            client.connection().send_inputs(now, policy);
        }
    }
    if (downloading_.empty()) {
        window_ = {};
        in_flight_ = 0;
    } else {
        send_chunks(now, policy.queue_delay);
    }
}

void HostUplink::send_chunks(Time now, Time queue_delay) {
    int in_flight = 0;
    int acknowledged = 0;
    Time reaction_time = max_claimed_time;
    for (ClientRecord* client : downloading_) {
        // Its own window answers for its own line. Twice the shared delay leaves room for the error in
        // either.
        const InputChannel& path = client->connection().inputs();
        StateUpload& upload = client->connection().transfer().upload;
        upload.update(now, std::max(path.queue_delay() - 2 * queue_delay, Time{}), path.resend_timeout());
        in_flight += upload.chunks_in_flight();
        acknowledged += upload.take_acknowledged();
        reaction_time = std::min(reaction_time, path.resend_timeout());
    }
    window_.on_acknowledged(acknowledged, in_flight_);
    window_.update(now, queue_delay, false, reaction_time + std::chrono::milliseconds{50});

    // A chunk for each in turn, until the window is full or none has one to send.
    std::size_t idle = 0;
    for (int sent = 0;
         sent < max_chunks_per_update && idle < downloading_.size() && window_.has_room(in_flight);) {
        if (downloading_[turn_++ % downloading_.size()]->connection().transfer().upload.send_chunk(now)) {
            ++sent;
            ++in_flight;
            idle = 0;
        } else {
            ++idle;
        }
    }
    in_flight_ = in_flight;
}

} // namespace retick::detail
