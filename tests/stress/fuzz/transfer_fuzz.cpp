// Puts a forged state, with the right checksums and in whole chunks, in place of the one in a recorded match.
// An input is a byte that picks the recording, and then a file as file_input.hpp describes.
#include "file_input.hpp"
#include "protocol/messages.hpp"
#include "scene.hpp"

namespace fuzz {
namespace {

namespace message = retick::detail::message;

/// A recording, cut open where its state arrives.
struct Transfer {
    Transfer(Victim receiver, unsigned setting) : victim(receiver), script(record(receiver, setting)) {
        std::vector<Cue> others;
        for (const Cue& cue : script.cues) {
            const auto decoded = retick::detail::decode(
                cue.kind == Cue::Kind::reliable ? std::span{cue.message} : std::span<const std::byte>{});
            if (const auto* chunk = decoded ? std::get_if<message::StateChunk>(&*decoded) : nullptr) {
                state.insert(state.end(), chunk->bytes.begin(), chunk->bytes.end());
            } else if (decoded && std::holds_alternative<message::StateBegin>(*decoded)) {
                cut = std::ssize(others);
            } else {
                others.push_back(cue);
            }
        }
        script.cues = others;
    }

    Victim victim;
    Script script;
    std::ptrdiff_t cut = 0;
    Bytes state;
};

/// To a late joiner, to a client that then resyncs, and to a host that explains a desync.
const std::array<Transfer, 3>& transfers() {
    static const std::array all{Transfer{Victim::visitor, late}, Transfer{Victim::visitor, faulty | resync},
                                Transfer{Victim::host, faulty}};
    return all;
}

Cue cue_of(const retick::detail::Message& message) {
    retick::detail::WireWriter out;
    encode(message, out);
    return {.kind = Cue::Kind::reliable, .message = {out.written().begin(), out.written().end()}};
}

std::vector<Cue> cues_for(std::span<const std::byte> state) {
    std::vector<Cue> cues{cue_of(message::StateBegin{state.size()})};
    while (!state.empty()) {
        const auto chunk = state.first(std::min(state.size(), retick::max_message_size - 1));
        cues.push_back(cue_of(message::StateChunk{chunk}));
        state = state.subspan(chunk.size());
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
    const std::vector<Cue> state = cues_for(file_from(input.subspan(1)));
    Script script = transfer.script;
    script.cues.insert(script.cues.begin() + transfer.cut, state.begin(), state.end());
    play(transfer.victim, script);
}

} // namespace fuzz
