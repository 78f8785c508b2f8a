#include "program/options.hpp"

namespace demo {

const char* Options::conflict() const {
    if (start_with > players) {
        return "--start-with is more than --players";
    }
    if (command == Command::host && slot >= players) {
        return "--slot must be less than --players, since slots count from 0";
    }
    if (corrupt_at && peer_count() == 1 && (command == Command::loopback || command == Command::simulate)) {
        return "--corrupt-at needs a second player to disagree with";
    }
    return corrupt_at > ticks ? "--corrupt-at is past the end of the match" : nullptr;
}

Options Options::for_peer(int index) const {
    Options peer = *this;
    if (index != peer_count() - 1) {
        peer.corrupt_at.reset();
    }
    if (index != 0) {
        peer.record_file.clear();
        peer.save_file.clear();
        peer.window = false;
        peer.name.clear();
        peer.impairment = {};
    }
    return peer;
}

} // namespace demo
