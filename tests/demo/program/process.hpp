// Starts a program, watches what it prints, and makes sure that it is gone when the test ends.
#pragma once

#include <sys/resource.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace demo_tests {

using namespace std::chrono_literals;

/// Long enough for a sanitized build on a busy machine. A test that passes never waits it out.
inline constexpr std::chrono::seconds wait_limit{60};

/// Whether `done` came true in time.
bool eventually(const std::function<bool()>& done);

std::string read_file(const std::filesystem::path& path);

/// The first group of each match of `pattern`.
std::vector<std::string> find_all(const std::string& text, const std::string& pattern);

class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] std::string operator/(const std::string& name) const { return path / name; }

    std::filesystem::path path;
};

struct Launch {
    /// All that the process gets, besides PATH and the sanitizers' options.
    std::vector<std::string> environment;
    /// Past this size a write to a file fails, as on a full disk.
    std::optional<rlim_t> largest_file;
    /// Standard error is a terminal.
    bool terminal = false;
    /// For a Demo: a command that runs it.
    std::string runner;
};

class Process {
public:
    /// `command` is split at spaces, except between double quotes.
    explicit Process(const std::string& command, const Launch& launch = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] int pid() const { return pid_; }
    void signal(int number) const;

    bool running();
    /// The exit status, 128 plus the signal that ended it, or -1 if it is still running after `wait_limit`.
    int wait();

    /// Waits until `pattern` has appeared `count` times on either stream, and returns the last one's group.
    /// Throws if it does not, which fails the test.
    std::string await(const std::string& pattern, std::size_t count = 1);

    /// Everything so far.
    const std::string& output();
    const std::string& errors();

private:
    struct Stream {
        int descriptor = -1;
        std::string text;

        const std::string& read();
    };

    int pid_ = 0;
    std::optional<int> status_;
    Stream output_;
    Stream errors_;
};

/// retick-demo with `--json`.
class Demo : public Process {
public:
    explicit Demo(const std::string& arguments, const Launch& launch = {})
        : Process(launch.runner + " " RETICK_DEMO_PROGRAM " " + arguments + " --json", launch) {}

    /// Of a host, once it listens.
    std::string address() { return await("listening on (\\S+)\n"); }
    void await_start() { await("running from tick"); }

    /// The values of `key` in the last line: that of the whole run first, if it has one, then the peers'.
    std::vector<std::string> json(const std::string& key);

    /// Waits, expects success, and returns the hash on which the run and all its peers ended.
    std::string agreed_hash();
    /// Waits, expects failure, and returns the messages.
    std::string failure();
};

/// The hash of the bots' match, computed in this process.
std::string offline_hash(int players, int ticks, int entities = 120, std::uint64_t seed = 1);

} // namespace demo_tests
