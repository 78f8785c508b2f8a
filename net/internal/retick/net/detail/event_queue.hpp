// The events that a transport has yet to report.
#pragma once

#include <retick/net/transport.hpp>

#include <deque>
#include <vector>

namespace retick::detail {

class EventQueue {
public:
    [[nodiscard]] bool empty() const noexcept { return waiting_.empty(); }

    /// Copies its message.
    void push(const TransportEvent& event) {
        waiting_.push_back({event, {event.message.begin(), event.message.end()}});
    }

    /// Its message is valid until the next call.
    std::optional<TransportEvent> pop() {
        if (waiting_.empty()) {
            return std::nullopt;
        }
        current_ = std::move(waiting_.front());
        waiting_.pop_front();
        current_.event.message = current_.bytes;
        return current_.event;
    }

    void forget(ConnectionId connection) {
        std::erase_if(waiting_, [&](const Entry& entry) { return entry.event.connection == connection; });
    }

private:
    struct Entry {
        TransportEvent event;
        std::vector<std::byte> bytes;
    };

    std::deque<Entry> waiting_;
    Entry current_;
};

} // namespace retick::detail
