#include "connection/host_command_channel.hpp"

#include "rollback/command_pieces.hpp"

#include <retick/net/detail/names.hpp>

#include <string>
#include <utility>

namespace retick::detail {

void HostCommandChannel::send(Tick tick, std::span<const std::byte> pieces) {
    do {
        const std::span<const std::byte> part = pieces.first(pieces_that_fit(pieces));
        pieces = pieces.subspan(part.size());
        sender_.send(message::HostCommands{tick, {part.begin(), part.end()}, !pieces.empty()});
    } while (!pieces.empty());
}

Outcome HostCommandChannel::on(const message::HostCommands& part) {
    if (!unfinished_) {
        unfinished_ = message::HostCommands{part.tick};
    }
    if (part.tick != unfinished_->tick || !are_one_entrys_pieces(part.commands) ||
        (part.is_continued && part.commands.empty())) {
        return protocol_error("the host's commands for " + name_of(part.tick) + " are malformed");
    }
    std::vector<std::byte>& pieces = unfinished_->commands;
    if (pieces.size() + part.commands.size() > max_host_commands_size) {
        return over_limit("the host's commands for " + name_of(part.tick) + " are over the limit of " +
                          std::to_string(max_host_commands_size) + " bytes");
    }
    pieces.insert(pieces.end(), part.commands.begin(), part.commands.end());
    if (!part.is_continued) {
        arrived_.push_back(*std::exchange(unfinished_, std::nullopt));
    }
    return {};
}

} // namespace retick::detail
