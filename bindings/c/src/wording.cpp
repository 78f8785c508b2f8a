#include "wording.hpp"

#include <utility>

namespace retick::c {
namespace {

/// Each replaces the message from those words on.
constexpr std::pair<std::string_view, std::string_view> endings[] = {
    {"Register it with SchemaBuilder::singletons", "Add it to the singletons in the world's options"},
    {"Register it with SchemaBuilder::components<retick::Hierarchy>",
     "Set `hierarchy` in the world's options"},
    {"Register it with SchemaBuilder::components<retick::StableId>",
     "Set `stable_ids` in the world's options"},
    {"Register it with SchemaBuilder::components<retick::Agent>", "Set `navigation` in the world's options"},
    {"Register it with SchemaBuilder::components", "Add it to the components in the world's options"},
    {"Schema::filter was asked", "this world has no agents. Set `navigation` in the world's options"},
    {"retick::detail::StableIdTable is not in",
     "this world has no stable ids. Set `stable_ids` in the world's options"},
    {"retick::detail::Navigation", "this world has no agents. Set `navigation` in the world's options"},
    {"retick::detail::Physics", "this world has no bodies. Set `physics` in the world's options"},
    {"Put what it was loaded as in the step's assets", "Put it among the game's assets"},
    {"Add it with empty lists", "Add it with empty lists, and then fill them"},
    {"To spell an enum by name", "Only an enum can be spelled by name"},
    {"Spell out the namespace", "Rename one"},
    {"before the match has finished",
     "before the match has finished. If that was to end on a tick, give it as `end_tick`"},
    {"A migration can rename, convert or drop",
     "The load's `renames`, conversions or `drop_unmatched` can deal with it"},
    {"Name the old versions with only_for", "Give the field a new name too, in the load's `renames`"},
    {": ask with Prefabs::find", ""},
    {". Use try_get", ""},
    {". Raise FileLimits::", ""},
    {". ReplayPlayer::recover", ""}};

constexpr std::string_view owners[] = {
    "SchemaOptions::", "LocalOptions::",  "HostOptions::", "JoinOptions::",
    "LevelOptions::",  "MatchSettings::", "Session::",     "SyncTestOptions::",
    "ReplayWriter::",  "Random::",        "Game::"};

} // namespace

std::string without_cpp_names(std::string_view message) {
    std::string text{message};
    for (const auto& [words, ending] : endings) {
        if (const std::size_t at = text.find(words); at != std::string::npos) {
            text.replace(at, std::string::npos, ending);
        }
    }
    for (const std::string_view owner : owners) {
        for (std::size_t at = text.find(owner); at != std::string::npos; at = text.find(owner, at + 1)) {
            const std::size_t name = at + owner.size();
            const std::size_t end =
                std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", name), text.size());
            if (end != name && (at == 0 || text[at - 1] == ' ')) { // and so no type of the game's
                text.insert(end, "`").replace(at, owner.size(), "`");
            }
        }
    }
    return text;
}

} // namespace retick::c
