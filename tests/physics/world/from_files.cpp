// Physics from prefabs and from a Tiled map.
#include "lab.hpp"

#include <retick/content/prefabs.hpp>
#include <retick/physics/tiled.hpp>

namespace from_files {

using namespace lab;

TEST(Prefabs, GiveBodiesPartsAndJoints) {
    Lab lab;
    const auto prefabs = load_prefabs({"a.json", {{"a.json", R"({ "cart": {
      "Transform": {}, "Body": { "type": "dynamic" },
      "Collider": { "shape": { "size": [2, 0.5] }, "options": { "density": 2 } },
      "children": {
        "load": { "Transform": { "position": [0, -0.5] }, "Collider": { "shape": { "size": [1, 0.5] } }, "PartOf": { "body": "." } },
        "wheel": { "Transform": { "position": [1, 0.5] }, "Body": {}, "Collider": { "shape": { "radius": 0.5 } },
                   "Joint": { "kind": "revolute", "a": ".", "b": "wheel", "anchor_a": [1, 0.5] } } } } })"}}},
                                      lab.world.schema());
    ASSERT_TRUE(prefabs) << prefabs.error().message;
    const Entity cart = spawn(lab.world, (*prefabs)[PrefabId::of("cart")], Transform{{50, -1}});
    EXPECT_NEAR(lab.physics.mass_of(lab.world, cart).mass.to_double(), 2.5, 1e-5);
    const std::optional<Hit> wheel = lab.physics.raycast(lab.world, {51, 2}, {0, -3});
    ASSERT_TRUE(wheel);
    EXPECT_NEAR(wheel->point.y.to_double(), 0, 1e-4);
    lab.add_floor();
    lab.run(120);
    EXPECT_NEAR(lab.x(cart), 50, 1);
    EXPECT_NEAR(length(lab.at(wheel->entity) - lab.at(cart)).to_double(), 1.118, 0.01);
}

TEST(Tiled, TilesTheirShapesAndObjectsBecomeTerrain) {
    const auto level = load_level(
        {"a.tmx",
         {{"a.tmx", R"(<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">
      <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="3" columns="3"><image source="t.png"/>
        <tile id="1"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
        <tile id="2"><properties><property name="one_way" type="bool" value="true"/></properties></tile></tileset>
      <layer name="solid" width="4" height="1"><data encoding="csv">1,2,2147483650,3</data></layer>
      <objectgroup name="solid"><object id="1" x="100" y="5" width="20" height="9"/></objectgroup></map>)"}}});
    ASSERT_TRUE(level) << level.error().message;
    const Lab lab{{0, 1}, *Terrain::build(*terrain_plan(*level, "solid"))};
    for (const auto& [x, top] : {std::pair{4, 0}, {20, 12}, {36, 4}, {52, 0}, {110, 5}}) {
        EXPECT_NEAR(lab.physics.raycast(lab.world, {x, -9}, {0, 50})->point.y.to_double(), top, 1e-3) << x;
    }
    EXPECT_FALSE(lab.physics.raycast(lab.world, {52, 30}, {0, -50}));
    EXPECT_THAT(terrain_plan(*level, "walls").error().message, HasSubstr("\"walls\""));
}

} // namespace from_files
