// Calls a game's input function, and turns what its buttons have done since the last call into presses.
#pragma once

#include "rollback/game_access.hpp"
#include "rollback/input_log.hpp"

#include <retick/core/detail/reflect/buttons.hpp>

#include <map>

namespace retick::detail {

class InputReader {
public:
    explicit InputReader(InputSource source) : source_(std::move(source)) {}

    void read(PlayerId player, Tick tick, std::span<std::byte> input) {
        const TypeInfo* const type = GameAccess::type(source_);
        if (type == nullptr) {
            return;
        }
        GameAccess::read(source_, player, tick, input);
        const auto [found, is_first] = last_.try_emplace(player);
        const auto last = std::span{found->second}.first(input.size());
        if (is_first) { // what was pressed and let go before the match does not count
            for_each_button(*type, input,
                            [&](std::size_t at) { last[at] = input[at] & ~ButtonAccess::down; });
        }
        clear_presses(*type, last);
        add_presses(*type, last, input);
        std::copy(input.begin(), input.end(), last.begin());
    }

private:
    InputSource source_;
    std::map<PlayerId, InputBytes> last_;
};

} // namespace retick::detail
