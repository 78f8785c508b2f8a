// Sends a live client whatever a host might.
#include "scene.hpp"

std::vector<fuzz::Bytes> fuzz::seeds() {
    return recordings(Victim::visitor);
}

void fuzz::run(std::span<const std::byte> input) {
    play(Victim::visitor, script_from(input));
}
