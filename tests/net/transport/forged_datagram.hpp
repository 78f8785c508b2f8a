// Writes ENet's commands byte by byte, as a peer that does not use retick can.
#pragma once

#include "virtual_udp.hpp"

namespace transport_tests {

class ForgedDatagram {
public:
    /// Has the addresses, the slot and the session of a datagram that was really sent.
    explicit ForgedDatagram(const Datagram& real) : datagram_{real.from, real.to} {
        put(real.bytes.at(0) | 0x80U, 1).put(real.bytes.at(1), 1).put(0, 2);
    }

    /// A request for a new connection.
    static Datagram connect(std::uint16_t from, std::uint16_t to, unsigned id) {
        ForgedDatagram forged{Datagram{from, to, {0x0F, 0xFF}}};
        forged.command(0x82, 0xFF, 1).put(0, 2).put(0xFFFF, 2).put(1400, 4).put(65536, 4).put(3, 4);
        return forged.put(0, 4).put(0, 4).put(5000, 4).put(2, 4).put(2, 4).put(id, 4).put(0, 4).datagram();
    }

    ForgedDatagram& reliable(unsigned channel, unsigned sequence, unsigned size) {
        return command(0x86, channel, sequence).put(size, 2).payload(size);
    }
    ForgedDatagram& unreliable(unsigned channel, unsigned after_reliable, unsigned sequence) {
        return command(0x07, channel, after_reliable).put(sequence, 2).put(0, 2);
    }
    ForgedDatagram& unsequenced(unsigned channel, unsigned group, unsigned size) {
        return command(0x49, channel, 0).put(group, 2).put(size, 2).payload(size);
    }
    /// The first of a million fragments.
    ForgedDatagram& fragment(bool is_reliable, unsigned channel, unsigned sequence) {
        command(is_reliable ? 0x88 : 0x0C, channel, sequence).put(sequence, 2).put(1, 2);
        return put(1U << 20U, 4).put(0, 4).put(1, 4).put(0, 4).payload(1);
    }

    [[nodiscard]] const Datagram& datagram() const { return datagram_; }

private:
    ForgedDatagram& command(unsigned type, unsigned channel, unsigned sequence) {
        return put(type, 1).put(channel, 1).put(sequence, 2);
    }
    ForgedDatagram& put(unsigned value, unsigned size) {
        while (size-- > 0) {
            datagram_.bytes.push_back(static_cast<std::uint8_t>(value >> (8 * size)));
        }
        return *this;
    }
    ForgedDatagram& payload(unsigned size) {
        datagram_.bytes.resize(datagram_.bytes.size() + size);
        return *this;
    }

    Datagram datagram_;
};

} // namespace transport_tests
