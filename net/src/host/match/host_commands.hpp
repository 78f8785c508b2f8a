// Gives the host's own commands a tick, and sees that each client has them before that tick's entries.
#pragma once

#include "host/clients/client_table.hpp"

namespace retick::detail {

class HostCommandSender {
public:
    HostCommandSender(const Match& match, InputLog& log, const ClientTable& clients) noexcept
        : match_(match), log_(log), clients_(clients) {}

    [[nodiscard]] CommandQueue& waiting() noexcept { return waiting_; }
    [[nodiscard]] bool has_unconfirmed() const noexcept;

    /// Has one of the game's wait, unless it is too large or too many are waiting.
    Result<> add(std::span<const std::byte> command);

    /// Puts all the waiting commands into the log, on the match's first tick.
    void schedule_for_start();
    /// Puts up to a second's worth into the log of a running match, far enough ahead for the clients to say
    /// that they have them.
    void schedule();
    /// The same for all of them, however far ahead that takes the last.
    void schedule_all();

    /// Sends the client the commands that it lacks, and repeats those that are overdue. Returns the first
    /// tick of those that it has not acknowledged.
    [[nodiscard]] std::optional<Tick> send(ClientRecord& client, Time now) const;
    static Outcome on(ClientRecord& client, const message::HostCommandsReceived& received);

private:
    /// The first tick that a command can be given now.
    [[nodiscard]] Tick earliest_tick() const;
    void schedule_from(Tick first, std::int64_t ticks);

    const Match& match_;
    InputLog& log_;
    const ClientTable& clients_;
    CommandQueue waiting_;
};

} // namespace retick::detail
