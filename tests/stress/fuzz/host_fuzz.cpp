// Sends a live host, which has an honest client too, whatever other connections might.
#include "scene.hpp"

std::vector<fuzz::Bytes> fuzz::seeds() {
    return recordings(Victim::host);
}

void fuzz::run(std::span<const std::byte> input) {
    play(Victim::host, script_from(input));
}
