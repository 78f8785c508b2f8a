// The result of dealing with another peer: carry on, or end the connection for a reason.
#pragma once

#include <retick/net/session_reports.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace retick::detail {

/// True on success, like `Result`. The message of an ending is shown at both ends of the connection, so it
/// says "the host" and "the client", never "this peer".
class [[nodiscard]] Outcome {
public:
    Outcome() = default;
    Outcome(Ending ending) : ending_(std::move(ending)) {}

    explicit operator bool() const noexcept { return !ending_; }

    [[nodiscard]] const Ending& ending() const {
        require(ending_.has_value(), "ending() was called on an outcome that succeeded");
        return *ending_;
    }

private:
    std::optional<Ending> ending_;
};

[[nodiscard]] inline Ending protocol_error(std::string message) {
    return {EndReason::protocol_error, std::move(message)};
}

[[nodiscard]] inline Ending over_limit(std::string message) {
    return {EndReason::over_limit, std::move(message)};
}

/// `situation` completes the sentence "unexpected Start message while ...".
template <class Body>
[[nodiscard]] Ending unexpected(const Body& /*message*/, std::string_view situation) {
    return protocol_error(
        std::string{"unexpected "}.append(Body::kind.name).append(" message while ").append(situation));
}

} // namespace retick::detail
