// What the host keeps of a client's part in one match.
#pragma once

#include "host/clients/host_checker.hpp"

#include <utility>

namespace retick::detail {

/// How far a late joiner's download had come at some time.
struct DownloadSample {
    Time time{};
    std::uint64_t chunks_left = 0;
};

/// The client has been sent the host's commands for the ticks before `sent`, and has those before `received`.
struct HostCommandProgress {
    Tick sent;
    Tick received;
};

/// `ClientRecord` begins a new one for each match, and gives it its inputs and its checker.
class Participation {
public:
    explicit Participation(Tick admitted_on) noexcept : admitted_on_(admitted_on) {}

    /// The host's confirmed tick when the client was given the match.
    [[nodiscard]] Tick admitted_on() const noexcept { return admitted_on_; }
    /// Whether the client has the match's last world.
    [[nodiscard]] bool has_finished() const noexcept { return has_finished_; }

    /// As the client sent them. Null until it plays, and for a spectator.
    [[nodiscard]] const InputLog* inputs() const noexcept { return inputs_ ? &*inputs_ : nullptr; }
    [[nodiscard]] Tick first_input() const noexcept { return first_input_; }
    /// The host has ruled on all that are complete.
    void drop_ruled_inputs() {
        if (inputs_) {
            inputs_->drop_before(inputs_->first_incomplete_tick());
        }
    }

    /// Null until the client has a state, or is being sent one.
    [[nodiscard]] HostDesyncChecker* checker() noexcept { return checker_ ? &*checker_ : nullptr; }
    [[nodiscard]] const HostDesyncChecker* checker() const noexcept {
        return checker_ ? &*checker_ : nullptr;
    }

    /// These three are for `HostCommandSender`, `InputDeadline` and `HostLateJoin`.
    [[nodiscard]] HostCommandProgress& host_commands() noexcept { return host_commands_; }
    /// Returns whether the client was last told another timing.
    [[nodiscard]] bool note_timing(message::InputTiming timing) noexcept {
        return std::exchange(timing_, timing) != timing;
    }
    /// Returns the sample before.
    [[nodiscard]] std::optional<DownloadSample> note_download(DownloadSample sample) noexcept {
        return std::exchange(download_, sample);
    }

private:
    friend class ClientRecord;

    Tick admitted_on_;
    bool has_finished_ = false;
    Tick first_input_;
    std::optional<InputLog> inputs_;
    std::optional<HostDesyncChecker> checker_;
    HostCommandProgress host_commands_;
    std::optional<message::InputTiming> timing_;
    std::optional<DownloadSample> download_;
};

} // namespace retick::detail
