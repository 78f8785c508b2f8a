// Forks a peer, and carries its outcome back through a pipe.
#include "program/process/child_process.hpp"

#include "program/process/clock.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <csignal>
#include <cstring>
#include <sstream>
#include <utility>

namespace demo {
namespace {

/// The start of a child's message. Its errors follow, each ended by a null. Both ends are the same program.
struct Summary {
    bool in_sync = false;
    std::optional<PeerResult> result;
};

std::string encode(const Outcome& outcome) {
    const Summary summary{outcome.in_sync,
                          outcome.peers.empty() ? std::nullopt : std::optional{outcome.peers[0]}};
    std::string bytes{reinterpret_cast<const char*>(&summary), sizeof summary};
    for (const std::string& error : outcome.errors) {
        bytes.append(error).push_back('\0');
    }
    return bytes;
}

Outcome decode(const std::string& bytes) {
    Summary summary;
    std::memcpy(&summary, bytes.data(), sizeof summary);
    Outcome outcome{.in_sync = summary.in_sync};
    if (summary.result) {
        outcome.peers = {*summary.result};
    }
    std::istringstream errors{bytes.substr(sizeof summary)};
    for (std::string error; std::getline(errors, error, '\0');) {
        outcome.errors.push_back(error);
    }
    return outcome;
}

[[noreturn]] void run_child(pid_t parent, int pipe, const std::function<Outcome()>& work) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    if (getppid() != parent) {
        _exit(1);
    }
    const std::string bytes = encode(work());
    for (std::string_view rest = bytes; !rest.empty();) {
        const ssize_t written = write(pipe, rest.data(), rest.size());
        if (written < 0 && errno != EINTR) {
            _exit(1);
        }
        rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    _exit(0); // Not exit: the objects that came with the fork are the parent's to destroy.
}

std::string describe_exit(int status) {
    return WIFSIGNALED(status) ? "was ended by signal " + std::to_string(WTERMSIG(status)) + " (" +
                                     strsignal(WTERMSIG(status)) + ")"
                               : "exited with status " + std::to_string(WEXITSTATUS(status));
}

} // namespace

retick::Result<ChildProcess> ChildProcess::start(const std::function<Outcome()>& work) {
    const auto start_error = [] {
        return retick::Error{retick::ErrorCode::io,
                             std::string{"cannot start a process: "} + std::strerror(errno)};
    };
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
        return start_error();
    }
    const pid_t parent = getpid();
    const pid_t pid = fork();
    if (pid == 0) {
        run_child(parent, ends[1], work);
    }
    ChildProcess child{std::max(pid, 0), ends[0]};
    const retick::Error error = start_error();
    close(ends[1]);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    return pid < 0 ? retick::Result<ChildProcess>{error} : std::move(child);
}

ChildProcess::ChildProcess(ChildProcess&& other) noexcept
    : pid_(std::exchange(other.pid_, 0)), pipe_(std::exchange(other.pipe_, -1)),
      asked_to_stop_(other.asked_to_stop_), stopped_since_(other.stopped_since_),
      received_(std::move(other.received_)), outcome_(std::move(other.outcome_)) {}

ChildProcess::~ChildProcess() {
    if (pid_ != 0) {
        kill(pid_, SIGKILL);
        waitpid(pid_, nullptr, 0);
    }
    if (pipe_ >= 0) {
        close(pipe_);
    }
}

const std::optional<Outcome>& ChildProcess::poll(Time stop_timeout) {
    if (outcome_) {
        return outcome_;
    }
    int status = 0;
    const bool changed = waitpid(pid_, &status, WNOHANG | WUNTRACED | WCONTINUED) == pid_;
    const bool ended = changed && (WIFEXITED(status) || WIFSIGNALED(status));
    if (changed) {
        stopped_since_ = WIFSTOPPED(status) ? std::optional{steady_now()} : std::nullopt;
    } else if (stopped_since_ && steady_now() - *stopped_since_ > stop_timeout) {
        kill(pid_, SIGKILL);
    }
    std::array<char, 4096> buffer{};
    for (ssize_t size = 0; (size = read(pipe_, buffer.data(), buffer.size())) > 0;) {
        received_.append(buffer.data(), static_cast<std::size_t>(size));
    }
    if (ended) {
        outcome_ = status == 0 && received_.size() >= sizeof(Summary)
                       ? decode(received_)
                       : Outcome::failure("the peer in process " + std::to_string(pid_) + " " +
                                          describe_exit(status));
        pid_ = 0;
    }
    return outcome_;
}

void ChildProcess::ask_to_stop() {
    if (pid_ != 0 && !std::exchange(asked_to_stop_, true)) {
        kill(pid_, SIGTERM);
    }
}

} // namespace demo
