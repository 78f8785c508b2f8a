#include "rollback/command_pieces.hpp"

#include <retick/core/random.hpp>

#include <gtest/gtest.h>

namespace command_pieces_test {

using namespace retick;
using namespace retick::detail;
using Bytes = std::vector<std::byte>;

/// The entries of honest commands, and now and then one that is dropped, repeated or forged.
std::vector<Bytes> forge_entries(Random& random) {
    std::vector<Bytes> entries;
    Bytes pieces;
    while (entries.size() < 200) {
        append_pieces(pieces, Bytes(random.below(2) == 0 ? random.below(3000U) : random.below(100U),
                                    std::byte(entries.size())));
        while (pieces.size() > 770) {
            const auto end = pieces.begin() + std::ptrdiff_t(pieces_that_fit(pieces));
            entries.insert(entries.end(), random.below(10) == 0 ? random.below(25U) : 1,
                           Bytes{pieces.begin(), end});
            pieces.erase(pieces.begin(), end);
            entries.resize(entries.size() + random.below(2U));
        }
        if (random.below(10) == 0) {
            Bytes& entry = entries.emplace_back();
            for (int count = 0; count < 5; ++count) {
                const std::size_t size = random.below(5U);
                append_command_prefix(entry, std::size_t{random.below(4U)} << 14U | size);
                entry.resize(entry.size() + size, std::byte{1});
            }
        }
    }
    return entries;
}

TEST(CommandPieces, GiveEveryPeerTheSameCommandsWhateverWasSentAndHoweverItsLogWasTrimmed) {
    Random random{1};
    int large = 0;
    for (int round = 0; round < 20; ++round) {
        const std::vector<Bytes> entries = forge_entries(random);
        const auto pieces_at = [&](Tick tick) { return std::span{entries[std::size_t(tick.value)]}; };
        const PartialCommand never_trimmed{Tick{}};
        PartialCommand always_trimmed{Tick{}};
        PartialCommand sometimes_trimmed{Tick{}};
        std::array<Bytes, 3> buffers;
        for (Tick tick; tick.value < std::ssize(entries); ++tick) {
            ASSERT_TRUE(are_one_entrys_pieces(pieces_at(tick)));
            always_trimmed.advance_to(tick, pieces_at);
            sometimes_trimmed.advance_to(tick - random.below(30), pieces_at);
            ASSERT_LE(always_trimmed.bytes().size(), PartialCommand::max_size);
            const auto commands = always_trimmed.commands_on(tick, pieces_at, buffers[0]);
            ASSERT_TRUE(are_one_ticks_commands(commands));
            ASSERT_TRUE(std::ranges::equal(commands, never_trimmed.commands_on(tick, pieces_at, buffers[1])));
            ASSERT_TRUE(
                std::ranges::equal(commands, sometimes_trimmed.commands_on(tick, pieces_at, buffers[2])));
            large += commands.size() > 770 ? 1 : 0;
        }
    }
    EXPECT_GT(large, 100);
}

} // namespace command_pieces_test
