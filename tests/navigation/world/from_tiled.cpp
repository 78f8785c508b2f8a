#include <retick/navigation/tiled.hpp>

#include <gmock/gmock.h>

namespace from_tiled {

using namespace retick;

TEST(Tiled, WallsObjectsAndCostsBecomeAGrid) {
    const auto level = load_level(
        {"a.tmx",
         {{"a.tmx", R"(<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">
      <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2"><image source="t.png"/>
        <tile id="1"><properties><property name="cost" type="int" value="5"/></properties></tile></tileset>
      <layer name="floor" width="4" height="1"><data encoding="csv">2,2,1,1</data></layer>
      <layer name="walls" width="4" height="1"><data encoding="csv">1,0,0,0</data></layer>
      <objectgroup name="walls"><object id="1" x="58" y="2" width="4" height="4"/></objectgroup></map>)"}}});
    ASSERT_TRUE(level) << level.error().message;
    EXPECT_THAT(navigation_grid(*level, "walls")->costs, testing::ElementsAre(0, 5, 1, 0));
    EXPECT_THAT(navigation_grid(*level, "walls", 8)->costs,
                testing::ElementsAre(0, 0, 5, 5, 1, 1, 1, 0, 0, 0, 5, 5, 1, 1, 1, 1));
    EXPECT_THAT(navigation_grid(*level, "rocks").error().message, testing::HasSubstr("\"rocks\""));
}

} // namespace from_tiled
