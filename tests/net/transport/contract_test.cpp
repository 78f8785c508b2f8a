// The contract, on each transport of retick::net.
#include "net/support/transport_contract.hpp"

#include <retick/net/impaired_transport.hpp>

namespace contract_test {

using namespace transport_tests;
using namespace std::chrono_literals;

/// Every endpoint has a thin uplink with a short queue.
class Congested : public Medium {
public:
    Transport& listen() override { return add(network_.listen()); }
    Transport& connect() override { return add(network_.connect()); }
    Time wait() override {
        network_.advance(1ms);
        return network_.now();
    }

private:
    Transport& add(SimulatedTransport end) {
        end.set_uplink({.bits_per_second = 4'000'000, .queue_bytes = 16'000});
        return ends_.emplace_back(std::move(end));
    }

    SimulatedNetwork network_{3, rough};
    std::deque<SimulatedTransport> ends_;
};

class Impaired : public Medium {
public:
    explicit Impaired(std::unique_ptr<Medium> inner) : inner_(std::move(inner)) {}
    Transport& listen() override { return ends_.emplace_back(inner_->listen(), 1, rough); }
    Transport& connect() override { return ends_.emplace_back(inner_->connect(), 2, rough); }
    Time wait() override { return inner_->wait(); }

private:
    std::unique_ptr<Medium> inner_;
    std::deque<ImpairedTransport> ends_;
};

template <class Kind, class... Arguments>
std::unique_ptr<Medium> make(Arguments... arguments) {
    return std::make_unique<Kind>(std::move(arguments)...);
}

const MediumKind kinds[] = {
    {"Simulated", [] { return make<Simulated>(rough); }},
    {"Congested", [] { return make<Congested>(); }},
    {"ImpairedSimulated", [] { return make<Impaired>(make<Simulated>(NetworkConditions{})); }},
#ifdef RETICK_WITH_ENET
    {"Enet", [] { return make<Enet>(); }},
    {"ImpairedEnet", [] { return make<Impaired>(make<Enet>()); }},
#endif
};

INSTANTIATE_TEST_SUITE_P(, Contract, testing::ValuesIn(kinds), testing::PrintToStringParamName());

} // namespace contract_test
