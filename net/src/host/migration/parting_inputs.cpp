#include "host/migration/parting_inputs.hpp"

namespace retick::detail {

void send_parting_inputs(const Match& match, PlayerSet slots, ClientTable& clients) {
    const InputLog& log = match.log();
    const Tick first = std::max(*match.sim().confirm_limit(), match.sim().confirmed());
    for (const PlayerId slot : slots& log.slots()) {
        for (Tick tick = first; tick < log.end(slot) && log.at(slot, tick).is_playing() &&
                                log.command_bytes(slot, tick, log.end(slot)) != 0;
             ++tick) {
            const InputEntry entry = log.at(slot, tick);
            const message::PartingInput parting{slot,
                                                tick,
                                                entry.kind == EntryKind::replaced,
                                                {entry.input.begin(), entry.input.end()},
                                                {entry.commands.begin(), entry.commands.end()}};
            for (ClientRecord& client : clients) {
                if (client.is_successor() && client.is(ClientStage::playing)) {
                    client.connection().send(parting);
                }
            }
        }
    }
}

void send_parting_commands(CommandQueue waiting, ClientTable& clients) {
    while (!waiting.empty()) {
        const message::PartingCommands parting{waiting.take_one_tick()};
        for (ClientRecord& client : clients) {
            if (client.is_successor()) {
                client.connection().send(parting);
            }
        }
    }
}

void keep_parting_inputs(std::span<const message::PartingInput> entries, PlayerSet taken, InputLog& log) {
    for (const message::PartingInput& entry : entries) {
        if (!taken.contains(entry.slot) && log.end(entry.slot) == entry.tick) {
            log.push(entry.slot, entry.is_replaced ? EntryKind::replaced : EntryKind::amended, entry.input,
                     entry.commands);
        }
    }
}

} // namespace retick::detail
