#include <retick/core/external_state.hpp>
#include <retick/core/schema.hpp>
#include <retick/snapshot/hash.hpp>

#include <gtest/gtest.h>

namespace external_state_test {

using namespace retick;

struct Kept {
    List<std::byte> bytes;
};
RETICK_COMPONENT(Kept, bytes);

class Diary final : public ExternalState {
public:
    Result<> write(World& world, std::string_view more) {
        return update(world, world.singleton<Kept>().bytes, [&] { text += more; });
    }

    std::string text;
    int loads = 0;

private:
    Result<> store(std::vector<std::byte>& bytes) override {
        std::ranges::copy(std::as_bytes(std::span{text}), std::back_inserter(bytes));
        return text.ends_with('!') ? Error{ErrorCode::invalid_argument, "too loud"} : Result<>{};
    }
    Result<> load(std::span<const std::byte> bytes) override {
        ++loads;
        text = std::string{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
        return text.starts_with('?') ? Error{ErrorCode::corrupt, "no diary"} : Result<>{};
    }
};

const Schema schema = SchemaBuilder{}.singletons<Kept>().build({.max_list_bytes = 4096});

TEST(ExternalState, IsLoadedOnlyWhenAStepDoesNotFollowTheLast) {
    World world{schema};
    Diary diary;
    ASSERT_TRUE(diary.write(world, "a") && diary.write(world, "b"));
    const World past = world;
    ASSERT_TRUE(diary.write(world, "c"));
    EXPECT_EQ(diary.loads, 1);
    EXPECT_NE(hash(world), hash(past));

    world = past;
    ASSERT_TRUE(diary.write(world, "d"));
    EXPECT_EQ(diary.text, "abd");
    ASSERT_TRUE(diary.restore(past, past.singleton<Kept>().bytes));
    EXPECT_EQ(diary.text, "ab");
    EXPECT_EQ(diary.loads, 3);
}

TEST(ExternalState, AnErrorLeavesTheWorldAsItWasAndTheNextStepStartsFromThat) {
    World world{schema};
    Diary diary;
    ASSERT_TRUE(diary.write(world, "a"));
    const Hash before = hash(world);
    EXPECT_EQ(diary.write(world, std::string(5000, 'x')).error().code, ErrorCode::too_large);
    EXPECT_EQ(diary.write(world, "!").error().message, "too loud");
    EXPECT_EQ(hash(world), before);
    ASSERT_TRUE(diary.write(world, "b"));
    EXPECT_EQ(diary.text, "ab");

    world.edit(world.singleton<Kept>().bytes)[0] = std::byte{'?'};
    EXPECT_EQ(diary.write(world, "c").error().message, "no diary");
    EXPECT_EQ(world.singleton<Kept>().bytes.size(), 2U);
}

} // namespace external_state_test
