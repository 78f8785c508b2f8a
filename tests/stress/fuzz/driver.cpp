// Joins a target to libFuzzer, and adds the option --write-seeds=FOLDER.
#include "fuzz_target.hpp"

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string>

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    constexpr std::string_view option = "--write-seeds=";
    if (*count != 2 || !std::string_view{(*arguments)[1]}.starts_with(option)) {
        return 0;
    }
    const std::string folder = (*arguments)[1] + option.size();
    int number = 0;
    for (const fuzz::Bytes& seed : fuzz::seeds()) {
        std::ofstream file{folder + "/seed-" + std::to_string(number++), std::ios::binary};
        if (!file.write(reinterpret_cast<const char*>(seed.data()), std::ssize(seed)).flush()) {
            std::exit(EXIT_FAILURE);
        }
    }
    std::exit(EXIT_SUCCESS);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::run(std::as_bytes(std::span{data, size}));
    return 0;
}
