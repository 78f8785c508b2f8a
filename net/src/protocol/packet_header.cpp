#include "protocol/packet_header.hpp"

#include "protocol/limits.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

// The first byte.
constexpr unsigned marker_mask = 0xC0;
constexpr unsigned marker = 0x80;
constexpr unsigned moving_flag = 0x20;
constexpr unsigned echo_flag = 0x10;
constexpr unsigned fraction_mask = 0x0F;
constexpr double fraction_steps = fraction_mask;

} // namespace

void write_header(const PacketHeader& header, WireWriter& out) {
    const auto fraction =
        static_cast<unsigned>(std::clamp(header.position.fraction, 0.0, 1.0) * fraction_steps);
    out.fixed(marker | (header.position.moving ? moving_flag : 0) | (header.probe.echo ? echo_flag : 0) |
                  fraction,
              1);
    out.fixed(header.tag, 2);
    out.fixed(header.probe.sequence, 2);
    out.fixed(header.probe.stamp, 2);
    if (header.probe.echo) {
        out.fixed(*header.probe.echo, 2);
    }
    out.varint(static_cast<std::uint64_t>(std::min(header.position.tick, max_match_length)));
}

std::optional<PacketHeader> read_header(WireReader& in) {
    const auto two_bytes = [&] { return static_cast<std::uint16_t>(in.fixed(2)); };
    const auto flags = static_cast<unsigned>(in.fixed(1));
    in.expect((flags & marker_mask) == marker);

    PacketHeader header;
    header.tag = two_bytes();
    header.probe.sequence = two_bytes();
    header.probe.stamp = two_bytes();
    if ((flags & echo_flag) != 0) {
        header.probe.echo = two_bytes();
    }
    header.position = {.tick = static_cast<std::int64_t>(in.varint(max_match_length)),
                       .fraction = (flags & fraction_mask) / fraction_steps,
                       .moving = (flags & moving_flag) != 0};
    return in.ok() ? std::optional{header} : std::nullopt;
}

} // namespace retick::detail
