// Puts a forged state, with the right checksums and in whole chunks, in place of the one in a recorded match.
// An input is a byte that picks the recording, and then a file as file_input.hpp describes.
#include "file_input.hpp"
#include "protocol/transfer_packets.hpp"
#include "scene.hpp"

namespace fuzz {
namespace {

using retick::detail::chunk_size;
using retick::detail::StateChunk;
using retick::detail::TransferPacket;

/// A recording, cut open where the last chunk of its state arrives.
struct Transfer {
    Transfer(Victim receiver, unsigned setting) : victim(receiver), script(record(receiver, setting)) {
        std::vector<Cue> others;
        for (const Cue& cue : script.cues) {
            if (!take_chunk(cue)) {
                others.push_back(cue);
            } else {
                cut = std::ssize(others);
            }
        }
        script.cues = others;
    }

    bool take_chunk(const Cue& cue) {
        if (cue.kind != Cue::Kind::input || !retick::detail::is_transfer_packet(cue.message)) {
            return false;
        }
        const TransferPacket packet = *retick::detail::decode_transfer_packet(cue.message);
        const auto* chunk = std::get_if<StateChunk>(&packet.body);
        if (chunk != nullptr) {
            tag = packet.tag;
            number = packet.transfer;
            state.resize(chunk->state_size);
            std::ranges::copy(chunk->bytes, std::span{state}.subspan(chunk->index * chunk_size).begin());
        }
        return chunk != nullptr;
    }

    Victim victim;
    Script script;
    std::ptrdiff_t cut = 0;
    std::uint16_t tag = 0;
    std::uint8_t number = 0;
    Bytes state;
};

/// To a late joiner, to a client that then resyncs, and to a host that explains a desync.
const std::array<Transfer, 3>& transfers() {
    static const std::array all{Transfer{Victim::visitor, late}, Transfer{Victim::visitor, faulty | resync},
                                Transfer{Victim::host, faulty}};
    return all;
}

std::vector<Cue> cues_for(const Transfer& transfer, std::span<const std::byte> state) {
    std::vector<Cue> cues;
    for (std::uint64_t index = 0; index < retick::detail::chunk_count(state.size()); ++index) {
        const auto rest = state.subspan(index * chunk_size);
        retick::detail::WireWriter out;
        encode({transfer.tag, transfer.number,
                StateChunk{state.size(), index, rest.first(std::min(rest.size(), chunk_size))}},
               out);
        cues.push_back({.kind = Cue::Kind::input, .message = {out.written().begin(), out.written().end()}});
    }
    return cues;
}

} // namespace

std::vector<Bytes> seeds() {
    const sample::Game game;
    std::mt19937 random{1};
    std::vector<Bytes> inputs;
    for (std::size_t index = 0; index < transfers().size(); ++index) {
        std::vector<Bytes> files;
        add_seeds(files, transfers()[index].state);
        retick::World world{game.schema};
        retick::detail::require(static_cast<bool>(world_from_bytes(transfers()[index].state, world)),
                                "a recording holds no state");
        for (int round = 0; round < 3; ++round) {
            add_seeds(files, *world_to_bytes(world, {.compress = false}));
            for (int i = 0; i < 10; ++i) {
                files::change_at_random(game, world, random);
            }
        }
        for (const Bytes& file : files) {
            inputs.push_back(support::Blob{}.u8(index).raw(file).bytes);
        }
    }
    return inputs;
}

void run(std::span<const std::byte> input) {
    if (input.empty()) {
        return;
    }
    const Transfer& transfer = transfers()[std::to_integer<std::size_t>(input[0]) % transfers().size()];
    const std::vector<Cue> state = cues_for(transfer, file_from(input.subspan(1)));
    Script script = transfer.script;
    script.cues.insert(script.cues.begin() + transfer.cut, state.begin(), state.end());
    play(transfer.victim, script);
}

} // namespace fuzz
