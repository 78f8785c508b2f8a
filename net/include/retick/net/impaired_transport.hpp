// Makes a real network worse, so that a game can be tried on a bad one.
#pragma once

#include <retick/net/detail/builtin_transport.hpp>
#include <retick/net/network_conditions.hpp>

#include <cstdint>

namespace retick {

/// Applies NetworkConditions to what another transport sends and to what it receives, so one peer can impair
/// a whole round trip. With the default conditions it adds no delay.
///
/// A delayed message is released only in `poll` and `flush`, so delays are rounded up to the next such call.
class ImpairedTransport final : public detail::BuiltinTransport {
public:
    /// `inner` must outlive the wrapper, whose destructor passes it any messages that are still delayed.
    ImpairedTransport(Transport& inner, std::uint64_t seed, const NetworkConditions& both_ways = {})
        : BuiltinTransport(make_engine(inner, seed)) {
        set_conditions(both_ways);
    }

    /// Changes the conditions of every connection, present and future.
    void set_conditions(const NetworkConditions& both_ways) { set_conditions(both_ways, both_ways); }
    void set_conditions(const NetworkConditions& outgoing, const NetworkConditions& incoming);

    /// Limits all that is sent, on all connections together. What is already queued stays, and leaves at the
    /// new rate.
    void set_uplink(const Uplink& uplink);

private:
    static Transport* make_engine(Transport& inner, std::uint64_t seed);
};

} // namespace retick
