// Reads a save or a replay with no game, as retick-inspect does, so the world's types are the fuzzer's too.
#include "commands.hpp"
#include "file_input.hpp"

#include <retick/core/detail/ecs/access.hpp>

#include <sstream>

namespace {

using namespace retick;
using inspect::InspectedFile;

Result<InspectedFile> open(const fuzz::Bytes& file) {
    return InspectedFile::open(detail::RecordReader::open(file, fuzz::file_limits),
                               file.size() % 3 == 0 ? detail::OnDamage::skip : detail::OnDamage::fail);
}

void change_and_compare(const World& loaded) {
    World world = loaded;
    const auto generations =
        detail::Access::storage(loaded).column<std::uint32_t>(detail::generations_column);
    for (std::uint32_t index = 0; index < generations.size(); index += 2) {
        if (const Entity entity{index, generations[index]}; world.alive(entity)) {
            world.destroy(entity);
        }
    }
    world.create();
    detail::require(diff(world, loaded).empty() == (hash(world) == hash(loaded)), "the diff is wrong");
}

} // namespace

std::vector<fuzz::Bytes> fuzz::seeds() {
    std::vector<Bytes> all = save_seeds();
    for (Bytes& seed : replay_seeds()) {
        all.push_back(std::move(seed));
    }
    return all;
}

void fuzz::run(std::span<const std::byte> input) {
    static const Bytes known_bytes = *world_to_bytes(sample::Game{}.world());
    static const Result<InspectedFile> known = open(known_bytes);
    const Bytes bytes = file_from(input);
    const auto file = open(bytes);
    std::ostringstream out;
    if (file) {
        const inspect::CommandOptions options{input.size() % 2 == 0 ? inspect::Notation::text
                                                                    : inspect::Notation::json};
        detail::require(print_info(*file, options, out) && print_dump(*file, options, out),
                        "a checked file failed");
        detail::require(*print_diff(*file, *file, options, out), "a file differs from itself");
        (void)print_diff(*known, *file, options, out);
        change_and_compare(file->world({})->world);
    } else {
        out << file.error().message;
    }
    for (const char letter : out.view()) {
        detail::require(letter == '\n' || (letter >= ' ' && letter <= '~'), "the output is not escaped");
    }
}
