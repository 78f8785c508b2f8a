#include "protocol/packet_header.hpp"

#include "protocol/limits.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

// The first byte.
constexpr unsigned marker = 0x80;
constexpr unsigned stamp_flag = 0x40;
constexpr unsigned moving_flag = 0x20;
constexpr unsigned echo_flag = 0x10;
constexpr unsigned fraction_mask = 0x0F;
constexpr double fraction_steps = fraction_mask;

} // namespace

void write_header(const PacketHeader& header, WireWriter& out) {
    const auto fraction =
        static_cast<unsigned>(std::clamp(header.position.fraction, 0.0, 1.0) * fraction_steps);
    out.fixed(marker | (header.ping.stamp ? stamp_flag : 0) | (header.position.moving ? moving_flag : 0) |
                  (header.ping.echo ? echo_flag : 0) | fraction,
              1);
    out.fixed(header.tag, 2);
    out.fixed(header.ping.sequence, 1);
    if (header.ping.stamp) {
        out.fixed(*header.ping.stamp, 2);
    }
    if (header.ping.echo) {
        out.fixed(*header.ping.echo, 2);
    }
    out.varint(static_cast<std::uint64_t>(std::min(header.position.tick, max_match_length)));
}

PacketHeader read_header(ByteReader& in) {
    const unsigned flags = in.number<std::uint8_t>();
    if ((flags & marker) == 0) {
        in.refuse("starts with the byte " + std::to_string(flags) + ", which is not a valid header");
    }

    PacketHeader header;
    header.tag = in.number<std::uint16_t>();
    header.ping.sequence = in.number<std::uint8_t>();
    if ((flags & stamp_flag) != 0) {
        header.ping.stamp = in.number<std::uint16_t>();
    }
    if ((flags & echo_flag) != 0) {
        header.ping.echo = in.number<std::uint16_t>();
    }
    header.position = {.tick = static_cast<std::int64_t>(read_varint(in, max_match_length)),
                       .fraction = (flags & fraction_mask) / fraction_steps,
                       .moving = (flags & moving_flag) != 0};
    return header;
}

} // namespace retick::detail
