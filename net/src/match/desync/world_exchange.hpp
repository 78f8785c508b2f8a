// The last step in explaining a desync, the same at both ends: the peers exchange their worlds of one tick,
// and compare them.
#pragma once

#include "connection/state_transfer.hpp"

#include <retick/net/detail/names.hpp>

#include <optional>
#include <string>

namespace retick::detail {

class WorldExchange {
public:
    /// `local` is this end, and `client` names the client at either end. `transfer` must outlive the
    /// exchange.
    WorldExchange(const message::ExchangeWorlds& request, Side local, PeerId client,
                  std::size_t max_state_size, StateTransfer& transfer);

    /// Keeps and sends this end's world, if it is of the requested tick.
    void offer(const World& confirmed);
    /// The match has ended on this world. If the requested tick is later, both ends use this one instead.
    void offer_last(const World& confirmed);
    /// Tells the other end that this one no longer has that world.
    void offer_nothing();

    [[nodiscard]] bool is_complete() const noexcept {
        return has_offered_ && transfer_.download.is_complete();
    }
    /// Reads the other end's world, and compares the two.
    Outcome finish(const Schema& schema);
    /// After `finish`.
    [[nodiscard]] DesyncReport take_report() noexcept { return std::move(report_); }

private:
    [[nodiscard]] std::optional<World>& world_of(Side side) noexcept {
        return side == Side::host ? report_.host_world : report_.peer_world;
    }
    [[nodiscard]] std::string describe_differences() const;

    DesyncReport report_;
    Side local_;
    std::size_t max_state_size_;
    StateTransfer& transfer_;
    bool has_offered_ = false;
    std::optional<Error> write_error_; ///< Why this end's world could not be sent.
};

} // namespace retick::detail
