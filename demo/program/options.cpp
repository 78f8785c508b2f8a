#include "program/options.hpp"

namespace demo {

Options Options::for_peer(int index) const {
    Options peer = *this;
    if (index != peer_count() - 1) {
        peer.corrupt_at.reset();
    }
    if (index != 0) {
        peer.record_file.clear();
        peer.save_file.clear();
        peer.window = false;
        peer.impairment = {};
    }
    return peer;
}

} // namespace demo
