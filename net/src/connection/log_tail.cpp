#include "connection/log_tail.hpp"

namespace retick::detail {

void send_log_tail(const MatchRunner& match, Tick from, Tick end, Connection& to) {
    const InputLog& log = match.log();
    for (auto batch = log.host_commands().lower_bound(from); batch != log.host_commands().end(); ++batch) {
        to.host_commands().send(batch->first, batch->second);
    }
    const RemoteLog remote{match.start()};
    EntryRanges ranges;
    ranges.firsts.fill(from);
    for (bool has_all = from == end; !has_all; ranges.firsts = ranges.ends) {
        has_all = fit_entries(log, remote, end, max_entries_size, ranges);
        WireWriter out;
        BitWriter bits{out};
        write_entries(log, remote, ranges, std::nullopt, from, bits);
        bits.finish();
        to.send(message::LogPart{{out.written().begin(), out.written().end()}});
    }
    to.send(message::LogEnd{end});
}

template <class Body>
Outcome LogTail::count(const Body& body, std::size_t size) {
    constexpr std::size_t bookkeeping = 64;
    if (end_) {
        return unexpected(body, "the log has ended");
    }
    size_ += size + bookkeeping;
    return size_ <= max_log_tail_size
               ? Outcome{}
               : over_limit("a log is over the limit of " + std::to_string(max_log_tail_size) + " bytes");
}

Outcome LogTail::on(const message::HostCommands& batch) {
    if (batch.tick < from_) {
        return protocol_error("a log has invalid commands of the host for " + name_of(batch.tick));
    }
    commands_[batch.tick] = batch.commands;
    return count(batch, batch.commands.size());
}

Outcome LogTail::on(const message::LogPart& part) {
    parts_.push_back(part.entries);
    return count(part, part.entries.size());
}

Outcome LogTail::on(const message::LogEnd& end) {
    Outcome counted = count(end, 0);
    end_ = end.tick;
    return counted;
}

Outcome LogTail::apply_to(InputLog& target, const RollbackSim& sim, const TickLimits& limits) const {
    const Tick confirmed = sim.confirmed();
    if (*end_ < confirmed || *end_ > sim.tick() + limits.stream_lead) {
        return protocol_error("got a log that ends on " + name_of(*end_) + " when " + name_of(confirmed) +
                              " is confirmed");
    }
    for (auto batch = commands_.lower_bound(confirmed); batch != commands_.end(); ++batch) {
        if (batch->first != target.origin() && !are_one_entrys_pieces(batch->second)) {
            return protocol_error("a log has too many commands of the host for " + name_of(batch->first));
        }
    }
    InputLog log = target;
    log.drop_from(confirmed);
    for (const std::vector<std::byte>& part : parts_) {
        ByteReader bytes{part, "a part of a log"};
        BitReader in{bytes};
        EntriesRead entries;
        if (Outcome read = read_entries(in, from_, {Side::host, *end_}, log, entries); !read) {
            return read;
        }
        if (const Result<> whole = bytes.finish(); !whole) {
            return protocol_error(whole.error().message);
        }
    }
    if (log.first_incomplete_tick() != *end_) {
        return protocol_error("got a log that lacks " + name_of(log.first_incomplete_tick()));
    }
    InputLog::HostCommands& commands = log.host_commands();
    commands.erase(commands.lower_bound(confirmed), commands.end());
    commands.insert(commands_.lower_bound(confirmed), commands_.end());
    target = std::move(log);
    return {};
}

} // namespace retick::detail
