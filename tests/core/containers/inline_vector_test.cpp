// InlineVector against std::vector.
#include <retick/core/inline_vector.hpp>

#include <gmock/gmock.h>

#include <random>
#include <vector>

namespace inline_vector_test {

using retick::InlineVector;
using testing::ElementsAre;

static_assert(std::is_trivially_copyable_v<InlineVector<int, 3>> &&
              std::is_standard_layout_v<InlineVector<int, 3>>);
static_assert(InlineVector<int, 3>{4, 5}.back() == 5 && InlineVector<int, 3>::capacity() == 3);

TEST(InlineVector, BehavesAsAStandardVector) {
    constexpr std::size_t capacity = 9;
    InlineVector<int, capacity> vector;
    std::vector<int> model;
    std::mt19937 engine{1};
    for (int value = 0; value < 20'000; ++value) {
        const auto at = static_cast<std::ptrdiff_t>(engine() % (model.size() + 1));
        const auto left = std::ssize(model) - at;
        const auto operation = engine() % 8;
        if (operation < 2) {
            ASSERT_EQ(vector.try_push_back(value), model.size() < capacity);
            model.resize(std::min(model.size() + 1, capacity), value);
        } else if (operation < 4 && !vector.full()) {
            ASSERT_EQ(vector.insert(vector.begin() + at, value), vector.begin() + at);
            model.insert(model.begin() + at, value);
        } else if (operation == 4 && left > 0) {
            ASSERT_EQ(vector.erase(vector.begin() + at), vector.begin() + at);
            model.erase(model.begin() + at);
        } else if (operation == 5) {
            vector.erase(vector.begin() + at, vector.begin() + at + left / 2);
            model.erase(model.begin() + at, model.begin() + at + left / 2);
        } else if (operation == 6 && !vector.empty()) {
            ASSERT_EQ(vector.front(), model.front());
            ASSERT_EQ(vector.back(), model.back());
            vector.pop_back();
            model.pop_back();
        } else if (operation == 7) {
            vector.resize(engine() % (capacity + 1));
            model.resize(vector.size());
        }
        ASSERT_EQ(std::vector(vector.begin(), vector.end()), model);
    }
}

TEST(InlineVector, MayBeGivenItsOwnElements) {
    InlineVector<int, 8> vector{1, 2};
    vector.insert(vector.begin(), vector[1]);
    vector.append(vector);
    vector.push_back(vector[1]);
    EXPECT_THAT(vector, ElementsAre(2, 1, 2, 2, 1, 2, 1));
}

TEST(InlineVector, ComparesOnlyTheElementsInUse) {
    using Vector = InlineVector<int, 4>;
    Vector vector{1, 2, 3};
    EXPECT_NE(vector, (Vector{1, 2}));
    vector.pop_back();
    EXPECT_EQ(vector, (Vector{1, 2}));
    EXPECT_NE(vector, (Vector{1, 3}));
    vector.clear();
    EXPECT_EQ(vector, Vector{});
}

TEST(InlineVectorDeathTest, OverflowNamesTheSizeAndTheCapacity) {
    InlineVector<int, 2> full{1, 2};
    const char* message = "InlineVector overflow: a size of 3 is over the capacity of 2";
    EXPECT_DEATH(full.push_back(3), message);
    EXPECT_DEATH(full.insert(full.begin(), 3), message);
    EXPECT_DEATH(full.resize(3), message);
    EXPECT_DEATH((full = {1, 2, 3}), message);
}

TEST(InlineVectorDeathTest, AnElementThatIsNotThereIsMisuse) {
    InlineVector<int, 4> vector{1};
    EXPECT_DEATH(vector[1], "index 1 is outside an InlineVector of size 1");
    EXPECT_DEATH(vector.erase(vector.end()), "erase is 2, but must be from 1 to 1");
    EXPECT_DEATH(vector.insert(vector.end() + 1, 0), "insert is 2, but must be from 0 to 1");
    vector.clear();
    EXPECT_DEATH(vector.front(), "outside");
    EXPECT_DEATH(vector.back(), "no last element");
    EXPECT_DEATH(vector.pop_back(), "no last element");
}

} // namespace inline_vector_test
