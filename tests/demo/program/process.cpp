// Processes for the tests of retick-demo.
#include "process.hpp"

#include "arena/bots.hpp"

#include <retick/snapshot/hash.hpp>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <regex.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <iomanip>
#include <thread>

namespace demo_tests {
namespace {

using Channel = std::array<int, 2>; // The test's end, and the child's.

Channel open_channel(bool terminal) {
    Channel ends{-1, -1};
    if (terminal) {
        ends[0] = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
        if (unlockpt(ends[0]) == 0) {
            ends[1] = open(ptsname(ends[0]), O_RDWR | O_NOCTTY | O_CLOEXEC);
        }
    } else if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        ends[1] = -1;
    }
    if (ends[1] < 0) {
        throw std::runtime_error{"cannot open a pipe or a terminal"};
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    return ends;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

[[noreturn]] void become(const std::string& command, const Launch& launch) {
    std::istringstream text{command};
    std::vector<std::string> words;
    for (std::string word; text >> std::quoted(word);) {
        words.push_back(word);
    }
    std::vector<std::string> environment = launch.environment;
    for (const std::string name : {"PATH", "LD_LIBRARY_PATH", "ASAN_OPTIONS", "UBSAN_OPTIONS"}) {
        if (const char* value = std::getenv(name.c_str())) {
            environment.push_back(name + "=" + value);
        }
    }
    if (launch.largest_file) {
        const rlimit limit{*launch.largest_file, *launch.largest_file};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    execvpe(words[0].c_str(), pointers_to(words).data(), pointers_to(environment).data());
    _exit(127);
}

} // namespace

bool eventually(const std::function<bool()>& done) {
    const auto deadline = std::chrono::steady_clock::now() + wait_limit;
    while (!done()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(1ms);
    }
    return true;
}

std::string read_file(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream{path, std::ios::binary}.rdbuf();
    return text.str();
}

std::vector<std::string> find_all(const std::string& text, const std::string& pattern) {
    regex_t compiled;
    if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED) != 0) {
        throw std::invalid_argument{pattern};
    }
    std::vector<std::string> found;
    std::array<regmatch_t, 2> groups{};
    for (const char* rest = text.c_str(); regexec(&compiled, rest, groups.size(), groups.data(), 0) == 0;
         rest += groups[0].rm_eo) {
        const regmatch_t& group = groups[compiled.re_nsub > 0 ? 1 : 0];
        found.emplace_back(rest + group.rm_so, rest + group.rm_eo);
    }
    regfree(&compiled);
    return found;
}

TemporaryFolder::TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "retick-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
        throw std::runtime_error{"cannot make a temporary folder"};
    }
    path = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
}

Process::Process(const std::string& command, const Launch& launch) {
    const Channel output = open_channel(false);
    const Channel errors = open_channel(launch.terminal);
    pid_ = fork();
    if (pid_ < 0) {
        throw std::runtime_error{"cannot fork"};
    }
    if (pid_ == 0) {
        dup2(output[1], STDOUT_FILENO);
        dup2(errors[1], STDERR_FILENO);
        become(command, launch);
    }
    close(output[1]);
    close(errors[1]);
    output_.descriptor = output[0];
    errors_.descriptor = errors[0];
}

Process::~Process() {
    signal(SIGKILL);
    wait();
    if (testing::Test::HasFailure()) {
        std::cerr << "process " << pid_ << " printed:\n" << errors() << output();
    }
    close(output_.descriptor);
    close(errors_.descriptor);
}

void Process::signal(int number) const {
    if (!status_) {
        kill(pid_, number);
    }
}

bool Process::running() {
    output(); // A full pipe would block it.
    errors();
    if (int status = 0; !status_ && waitpid(pid_, &status, WNOHANG) == pid_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return !status_;
}

int Process::wait() {
    eventually([this] { return !running(); });
    return status_.value_or(-1);
}

std::string Process::await(const std::string& pattern, std::size_t count) {
    const auto matches = [&] { return find_all(errors() + output(), pattern); };
    eventually([&] { return !running() || matches().size() >= count; });
    if (matches().size() < count) {
        throw std::runtime_error{"\"" + pattern + "\" did not appear in:\n" + errors() + output()};
    }
    return matches()[count - 1];
}

const std::string& Process::output() {
    return output_.read();
}

const std::string& Process::errors() {
    return errors_.read();
}

const std::string& Process::Stream::read() {
    std::array<char, 4096> buffer{};
    for (ssize_t size = 0; (size = ::read(descriptor, buffer.data(), buffer.size())) > 0;) {
        text.append(buffer.data(), static_cast<std::size_t>(size));
    }
    return text;
}

std::vector<std::string> Demo::json(const std::string& key) {
    const auto lines = find_all(output(), "[^\n]+\n");
    return find_all(lines.empty() ? "" : lines.back(), "\"" + key + R"(": "?([^",}]*))");
}

std::string Demo::agreed_hash() {
    EXPECT_EQ(wait(), 0);
    EXPECT_THAT(json("in_sync"), testing::ElementsAre("true"));
    const auto hashes = json("hash");
    EXPECT_GE(hashes.size(), 2U);
    EXPECT_THAT(hashes, testing::Each(hashes.at(0)));
    return hashes[0];
}

std::string Demo::failure() {
    EXPECT_EQ(wait(), 1);
    return errors();
}

std::string offline_hash(int players, int ticks, int entities, std::uint64_t seed) {
    return to_string(retick::hash(arena::play_bots({.seed = seed, .entities = entities}, players, ticks)));
}

} // namespace demo_tests
