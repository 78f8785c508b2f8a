#include "match/user_messages.hpp"

#include <retick/core/detail/base/escape.hpp>

namespace retick::detail {

void UserMessages::begin_frame(Time elapsed) {
    // What is not used is lost, so a long frame allows no more than the burst.
    for (RateLimit* limit : {&queued_, &sent_, &profile_changes_}) {
        limit->refill(elapsed);
        limit->refill({});
    }
    for (Kept& kept : kept_) {
        kept.time_left -= elapsed;
    }
    std::erase_if(kept_, [](const Kept& kept) { return kept.time_left < Time{}; });
    arrived_.clear();
    views_.clear();
}

Result<> UserMessages::queue(message::UserMessage message, bool is_host) {
    if (message.bytes.size() > max_peer_message_size) {
        return Error{ErrorCode::too_large,
                     "a message takes at most " + std::to_string(max_peer_message_size) +
                         " bytes, and this one has " + std::to_string(message.bytes.size())};
    }
    if (outgoing_.size() >= max_waiting_user_messages) {
        return Error{ErrorCode::too_large,
                     std::to_string(outgoing_.size()) +
                         " messages are already waiting to be sent, which is the limit"};
    }
    const double factor = is_host ? hosts_user_message_factor : 1;
    if (!queued_.take(user_message_cost(message.bytes.size()) / factor)) {
        return Error{ErrorCode::too_large,
                     "too many messages: the limit is " +
                         std::to_string(static_cast<int>(user_messages_per_second * factor)) +
                         " a second, and each " + std::to_string(user_message_unit) +
                         " bytes count as one more"};
    }
    message.number = ++queued_count_;
    outgoing_.push_back(std::move(message));
    return {};
}

std::vector<message::UserMessage> UserMessages::take_outgoing(bool is_host) {
    std::vector<message::UserMessage> due;
    while (!outgoing_.empty() && (is_host || sent_.take(user_message_cost(outgoing_.front().bytes.size())))) {
        due.push_back(std::move(outgoing_.front()));
        due.back().first_id = first_id_;
        outgoing_.pop_front();
    }
    return due;
}

void UserMessages::keep(message::UserMessage sent, PeerId last_id, Time duration) {
    sent.repeated_for = last_id;
    kept_.push_back({std::move(sent), std::min(duration, max_message_repeat_time)});
    double cost = 0;
    for (const Kept& kept : kept_) {
        cost += user_message_cost(kept.message.bytes.size());
    }
    for (; cost > max_repeated_user_messages; kept_.pop_front()) { // Only a host may send as many.
        cost -= user_message_cost(kept_.front().message.bytes.size());
    }
}

std::vector<message::UserMessage> UserMessages::repeats() const {
    std::vector<message::UserMessage> messages;
    messages.reserve(kept_.size());
    for (const Kept& kept : kept_) {
        messages.push_back(kept.message);
        messages.back().first_id = first_id_;
    }
    return messages;
}

bool UserMessages::take_profile_change(const PeerProfile& profile) {
    const bool is_due = is_profile_changed_ && profile_changes_.take(user_message_cost(profile.data.size()));
    is_profile_changed_ = is_profile_changed_ && !is_due;
    return is_due;
}

void UserMessages::deliver(const message::UserMessage& message, PeerId receiver) {
    if (last_delivered_.size() > 8 * max_roster_size) { // most of these peers are long gone
        last_delivered_.erase(last_delivered_.begin());
    }
    std::uint64_t& last = last_delivered_[message.first_id.value_or(message.peer)];
    if (message.repeated_for &&
        (message.number <= last || first_id_.value_or(receiver) > *message.repeated_for)) {
        return;
    }
    last = message.number;
    const std::string_view bytes{reinterpret_cast<const char*>(message.bytes.data()), message.bytes.size()};
    const std::string& kept = arrived_.emplace_back(message.is_text ? printable(bytes) : bytes);
    views_.push_back({Command{std::as_bytes(std::span{kept.data(), message.is_text ? 0 : kept.size()})},
                      message.peer, message.is_private,
                      message.is_text ? std::optional<std::string_view>{kept} : std::nullopt});
}

} // namespace retick::detail
