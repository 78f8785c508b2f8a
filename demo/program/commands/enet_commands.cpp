// The commands that use a real network: `host`, `join`, `spectate`, and `loopback`, which runs the first two.
#include "program/commands/commands.hpp"

#ifdef RETICK_WITH_ENET

#include "program/drivers/session_driver.hpp"
#include "program/internet.hpp"
#include "program/main_loop.hpp"
#include "program/process/child_process.hpp"
#include "program/process/signals.hpp"
#include "program/process/terminal.hpp"

#include <retick/net/enet_transport.hpp>

#include <thread>

namespace demo {
namespace {

using namespace std::chrono_literals;
using retick::EnetTransport;

retick::EnetOptions enet_options(const Options& options) {
    return {.timeout = 2 * options.timeout + 10s};
}

retick::Result<EnetTransport> listen(const Options& options) {
    auto transport = EnetTransport::listen(options.address, options.port, enet_options(options));
    if (transport) {
        print_message("listening on " + options.address + ":" + std::to_string(transport->port()));
    }
    return transport;
}

Outcome host(EnetTransport transport, const Options& options) {
    const auto encrypted = encrypt(transport, /*is_host=*/true, options);
    SessionDriver peer{Role::host, encrypted ? *encrypted : transport, options};
    return play(peer, options);
}

Outcome join(const Options& options) {
    auto transport = EnetTransport::connect(options.address, options.port, enet_options(options));
    if (!transport) {
        return Outcome::failure(transport.error().message);
    }
    const auto encrypted = encrypt(*transport, /*is_host=*/false, options);
    SessionDriver peer{role_of(options.command), encrypted ? *encrypted : *transport, options};
    if (options.command == Command::loopback) {
        peer.mute_notices();
        run_to_end(peer, /*show_progress=*/false);
        return finish_run(peer);
    }
    Outcome outcome = play(peer, options);
    if (peer.session().ending()->reason == retick::EndReason::unreachable) {
        outcome.errors.back() += " (" + options.address + ":" + std::to_string(options.port) + ")";
    }
    return outcome;
}

/// Waits for all children. If one dies or never joins, stops the others, which would wait for it for ever.
Outcome supervise(std::vector<ChildProcess>& children, const Options& options) {
    std::vector<Outcome> outcomes;
    while (outcomes.size() < children.size()) {
        std::this_thread::sleep_for(5ms);
        outcomes.clear();
        for (ChildProcess& child : children) {
            if (const auto& outcome = child.poll(/*stop_timeout=*/options.timeout + 1s)) {
                outcomes.push_back(*outcome);
            }
        }
        const auto lost =
            std::ranges::find_if(outcomes, [](const Outcome& each) { return each.peers.empty(); });
        if (lost != outcomes.end() || interrupted()) {
            std::ranges::for_each(children, &ChildProcess::ask_to_stop);
        }
    }
    Outcome all = Outcome::of_all(outcomes);
    if (!interrupted() && all.errors.size() > 1) {
        std::erase(all.errors, interrupted_error);
    }
    return all;
}

Outcome loopback(Options options) {
    std::vector<ChildProcess> children;
    for (int i = 0; i < options.peer_count(); ++i) {
        // The port is bound before the fork, so that the clients can be told it.
        auto listener = i == 0 ? std::optional{listen(options)} : std::nullopt;
        if (listener && !*listener) {
            return Outcome::failure(listener->error().message);
        }
        options.port = listener ? (*listener)->port() : options.port;
        auto child = ChildProcess::start([&] {
            return listener ? host(*std::move(*listener), options.for_peer(i)) : join(options.for_peer(i));
        });
        if (!child) {
            return Outcome::failure(child.error().message);
        }
        print_message((i == 0 ? "the host is process " : "a client is process ") +
                      std::to_string(child->pid()));
        children.push_back(*std::move(child));
    }
    return supervise(children, options);
}

} // namespace

Outcome run_enet_command(const Options& options) {
    if (options.command == Command::loopback) {
        return loopback(options);
    }
    if (options.command != Command::host) {
        return join(options);
    }
    auto transport = listen(options);
    return transport ? host(*std::move(transport), options) : Outcome::failure(transport.error().message);
}

} // namespace demo

#else

demo::Outcome demo::run_enet_command(const Options& /*options*/) {
    return Outcome::failure(
        "this build has no ENet (RETICK_WITH_ENET is off), so only `simulate` has a network");
}

#endif
