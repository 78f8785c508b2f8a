#include "program/process/signals.hpp"

#include <csignal>

namespace demo {
namespace {

volatile std::sig_atomic_t signalled = 0;

} // namespace

void handle_signals() {
    struct sigaction action {};
    action.sa_handler = [](int) { signalled = 1; };
    sigaction(SIGTERM, &action, nullptr);
    action.sa_flags = static_cast<int>(SA_RESETHAND);
    sigaction(SIGINT, &action, nullptr);
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGCHLD, SIG_DFL); // If it was inherited as ignored, no child could be waited for.
}

bool interrupted() {
    return signalled != 0;
}

} // namespace demo
