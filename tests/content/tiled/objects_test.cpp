// Objects, tilesets and templates, against coordinates that are worked out here.
#include "content/game.hpp"

#include <retick/content/level.hpp>
#include <retick/core/math.hpp>
#include <retick/core/step.hpp>
#include <retick/snapshot/hash_assets.hpp>

#include <gmock/gmock.h>

namespace objects_test {

using namespace retick;
using namespace rich;
using testing::ElementsAre;
using testing::HasSubstr;

const MemoryFiles shared_files{
    {"art/things.tsx", R"(<tileset name="things" tilewidth="16" tileheight="8" columns="4" tilecount="32">
 <image source="../images/things.png" width="64" height="64"/>
 <tile id="2" class="guard"><properties><property name="points" type="int" value="3"/><property name="_sound" value="ow"/></properties>
  <objectgroup><object id="1" x="2" y="4"><polygon points="0,0 8,0 0,-4"/></object></objectgroup>
  <animation><frame tileid="1" duration="9"/></animation></tile>
 <tile id="3" probability="0.5"/>
</tileset>)"},
    {"art/centred.tsj", R"({"type": "tileset", "tilewidth": 16, "tileheight": 16, "objectalignment": "center",
                            "tiles": [{"id": 0, "image": "a.png", "imagewidth": 40, "imageheight": 20}]})"},
    {"art/guard.tx", R"(<template><tileset firstgid="1" source="things.tsx"/>
 <object name="captain" gid="2147483651" width="32" height="16"><properties>
  <property name="team" value="red"/><property name="Unit.speed" type="float" value="2"/></properties></object></template>)"},
};

const char* const prefabs_text =
    R"({"guard": {"Unit": {}, "Gun": {}, "Route": {"waits": [1, 2]}, "Asleep": true, "children": {"hat": {}}},
                                     "lever": {"Aim": {}}})";

Result<Level> level_of(const std::string& layers, const Prefabs& prefabs = {},
                       const LevelOptions& options = {}) {
    MemoryFiles files = shared_files;
    files["maps/a.tmx"] =
        R"(<?xml version="1.0" encoding="UTF-8"?><map width="4" height="4" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="..\art\centred.tsj"/><tileset firstgid="11" source="../art/things.tsx"/>
)" + layers +
        "</map>";
    return load_level({"maps/a.tmx", files}, prefabs, options);
}

std::string in_layer(const std::string& objects) {
    return "<objectgroup name=\"things\">" + objects + "</objectgroup>";
}

TEST(Objects, LieWhereTiledShowsThem) {
    const auto level =
        level_of(R"(<group offsetx="100" visible="0"><imagelayer><image source="sky.png"/></imagelayer>
<objectgroup name="things" offsety="200">
 <object id="1" x="10" y="20" width="8" height="4" rotation="-270"/>
 <object id="2" x="10" y="20" width="8" height="4"><ellipse/></object>
 <object id="3" x="10" y="20" rotation="180"><polyline points="0,0 4,-2.5"/></object>
 <object id="4" gid="11" x="10" y="20"/>
 <object id="5" gid="1" x="10" y="20"/>
 <object id="6" x="10" y="20" width="8" height="4"><text>A sign</text></object>
 <object id="7" x="10" y="20" rotation="30"><polygon points="0,0 20,0 0,20"/></object>
</objectgroup></group>)",
                 {}, {.pixels_per_unit = 2});
    ASSERT_TRUE(level) << error_of(level);
    ASSERT_EQ(level->objects.size(), 6U);
    const auto shape = [&](std::size_t i) { return level->objects[i].shape; };
    EXPECT_THAT(shape(0).points, ElementsAre(Vec2{55, 110}, Vec2{55, 114}, Vec2{53, 114}, Vec2{53, 110}));
    EXPECT_EQ(shape(0).position, (Vec2{54, 112}));
    EXPECT_EQ(shape(1).kind, LevelShape::Kind::ellipse);
    EXPECT_EQ(shape(1).position, (Vec2{57, 111}));
    EXPECT_THAT(shape(2).points, ElementsAre(Vec2{55, 110}, Vec2{53, 111.25_fx}));
    EXPECT_EQ(shape(2).rotation, pi);
    EXPECT_EQ(shape(3).position, (Vec2{59, 108})) << "a tile stands on its bottom left corner";
    EXPECT_EQ(shape(4).position, (Vec2{55, 110}));
    EXPECT_EQ(shape(4).size, (Vec2{20, 10}));
    EXPECT_NEAR(shape(5).points[1].x.to_double(), 55 + 5 * std::sqrt(3.0), 1e-7);
    EXPECT_NEAR(shape(5).points[1].y.to_double(), 115, 1e-7);
    EXPECT_FALSE(level->objects[0].visible);
    EXPECT_EQ(level->cell_size, (Vec2{8, 8}));

    EXPECT_EQ(level->tileset_of({13})->image, "../images/things.png");
    EXPECT_EQ(level->tileset_of({13})->tiles.size(), 1U);
    EXPECT_EQ(level->info({1}).image, "../art/a.png");
    EXPECT_EQ(*level->info({0x8000'000D}).properties.get<int>("points"), 3);
    EXPECT_THAT(level->info({13}).shapes.at(0).points, ElementsAre(Vec2{1, 2}, Vec2{5, 2}, Vec2{1, 0}));
    EXPECT_EQ(level->info({}).type, "");
    EXPECT_THAT(error_of(level->info({13}).properties.get<int>("point")),
                HasSubstr("The nearest is \"points\""));
    EXPECT_THAT(error_of(level->info({13}).properties.get<Fixed>("_sound")),
                HasSubstr("\"_sound\": \"ow\" is not a number"));
}

const char* const guards = R"(
<object id="1" type="Lever" x="1" y="2"><properties><property name="target" type="object" value="9"/></properties></object>
<object id="2" type="wall" width="5" height="5"><properties><property name="friction" value="1"/></properties></object>
<object id="9" template="../art/guard.tx" x="64" y="32"><properties>
 <property name="Unit" type="class" propertytype="Unit"><properties><property name="speed" type="float" value="0.1"/></properties></property>
 <property name="Place" type="class" propertytype="Place"/>
 <property name="Asleep" type="bool" value="false"/>
 <property name="Aim.target" value="hat"/>
 <property name="Gun.bullet" value="lever"/>
 <property name="waits[1]" type="int" value="7"/>
 <property name="Unit.slots">[{"ammo": 1},
 {}]</property>
</properties></object>)";

TEST(Objects, BecomePrefabsWithTheirTilesTemplatesAndOwnPropertiesAsOverrides) {
    const Prefabs prefabs = *prefabs_from(prefabs_text);
    const auto level = level_of(in_layer(guards), prefabs, {.shape_classes = {"Wall"}});
    ASSERT_TRUE(level) << error_of(level);
    EXPECT_FALSE(level->objects[1].prefab);
    EXPECT_EQ(level->objects[2].name, "captain");
    EXPECT_EQ(level->objects[2].tile.bits, 0x8000'000DU);
    EXPECT_EQ(level->objects[2].properties.values.at("_sound"), "ow");

    World world{content_schema()};
    std::vector<Entity> made;
    ASSERT_TRUE(spawn_objects(world, *level, [&](Entity entity, const LevelObject& object) {
        world.set(made.emplace_back(entity), Place{object.shape.position});
    }));
    ASSERT_EQ(made.size(), 2U);
    EXPECT_EQ(world.get<Aim>(made[0]).target, made[1]);
    EXPECT_EQ(to_bytes(world.get<Unit>(made[1])),
              to_bytes(Unit{.points = 3, .team = Team::red, .speed = 0.1_fx, .slots = {{1}, {}}}));
    EXPECT_THAT(elements(world, world.get<Route>(made[1]).waits), ElementsAre(1, 7));
    EXPECT_EQ(world.get<Aim>(made[1]).target, children(world, made[1]).at(0));
    EXPECT_EQ(world.get<Gun>(made[1]).bullet, PrefabId::of("lever"));
    EXPECT_EQ(world.get<Place>(made[1]).at, (Vec2{80, 24}));
    EXPECT_FALSE(world.has<Asleep>(made[1]));
    EXPECT_EQ(prefabs["guard"].find<Unit>()->points, 100);

    World small{content_schema({.max_entities = 2})};
    EXPECT_THAT(error_of(spawn_objects(small, *level, [](Entity, const LevelObject&) { FAIL(); })),
                HasSubstr("no room for object 9"));
    EXPECT_EQ(small.size(), 0U);
}

TEST(Objects, AnObjectsOwnPropertyWinsHoweverItIsSpelt) {
    const auto level = level_of(
        in_layer(R"(<object template="../art/guard.tx"><properties><property name="Unit.points" value="5"/>
<property name="Unit.team" value="blue"/><property name="seed" type="color" value=""/></properties></object>)"),
        *prefabs_from(prefabs_text));
    ASSERT_TRUE(level) << error_of(level);
    EXPECT_EQ(to_bytes(*level->objects[0].prefab->find<Unit>()),
              to_bytes(Unit{.points = 5, .team = Team::blue, .speed = 2}));
}

struct SharedLevel {
    std::shared_ptr<const Level> level;
};

TEST(LevelDeathTest, AStepMayUseOnlyOneThatItsAssetsHold) {
    const Prefabs prefabs = *prefabs_from(prefabs_text);
    const auto level =
        std::make_shared<const Level>(*level_of(in_layer(guards), prefabs, {.shape_classes = {"wall"}}));
    const auto step = [&](World& world, const StepContext<None, SharedLevel>& /*context*/) {
        ASSERT_TRUE(spawn_objects(world, *level, [](Entity, const LevelObject&) {}));
    };
    World world{content_schema()};
    Simulation holds_it{step, SharedLevel{level}};
    holds_it.step(world, holds_it.first_inputs(1));
    EXPECT_EQ(world.size(), 3U);
    Simulation holds_another{step, SharedLevel{std::make_shared<const Level>(*level_of("", prefabs))}};
    EXPECT_DEATH(holds_another.step(world, holds_another.first_inputs(1)),
                 "level \"a\", which no peer could compare");
}

TEST(Objects, JsonHasClassesAsObjects) {
    const std::string text =
        R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "objectgroup", "objects": [
        {"id": 1, "class": "lever", "properties": [{"name": "Aim", "type": "class", "value": {"target": 1}},
                                                   {"name": "Place", "type": "class", "value": {"at": {"y": 0.5}}}]}]}]})";
    World world{content_schema()};
    ASSERT_TRUE(spawn_objects(world, *load_level({"a.json", {{"a.json", text}}}, *prefabs_from(prefabs_text)),
                              [&](Entity entity, const LevelObject&) {
                                  EXPECT_EQ(world.get<Aim>(entity).target, entity);
                                  EXPECT_EQ(world.get<Place>(entity).at, (Vec2{0, 0.5_fx}));
                              }));
    EXPECT_EQ(world.size(), 1U);
}

TEST(Objects, AMistakeGivesTheFileTheLineAndTheCause) {
    const auto guard_with = [](const std::string& name, const std::string& value) {
        return R"(<object id="4" type="guard"><properties><property name=")" + name + R"(" value=")" + value +
               R"("/></properties></object>)";
    };
    const std::pair<std::string, const char*> cases[] = {
        {R"(<object id="4" type="gaurd"/>)",
         R"(object 4: there is no prefab "gaurd". The nearest is "guard". If the class is for shapes)"},
        {guard_with("pionts", "1"),
         R"(object 4.pionts: there is no component or field "pionts". The nearest is "points". Start the name with _)"},
        {guard_with("Unit.tema", "1"),
         R"(object 4.Unit.tema: there is no field "tema". The nearest is "team")"},
        {guard_with("speed", "1"), "object 4.speed: both Gun and Unit have this field"},
        {guard_with("points", "1.5"), R"(object 4.points: "1.5" is not a whole number)"},
        {guard_with("Aim.target", "5"), "object 4.Aim.target: the map has no object 5 that is a prefab"},
        {guard_with("waits", "[1,"), "this is not JSON"},
        {R"(<object id="4" type="guard"><properties><property name="Route.waits[0]" value="1"/><property name="waits" value="[]"/></properties></object>)",
         R"(object 4.waits: the property "Route.waits[0]" sets this too)"},
        {R"(<object id="4"/><object id="4"/>)", "two objects have the id 4"},
        {R"(<object id="4" name="Guard"/>)", "object 4 has no class, but is named like the prefab"},
        {R"(<object gid="43"/>)", "tile 43 is in none of the map's tilesets"},
        {R"(<object x="1,5"/>)", R"(x: "1,5" is not a number)"},
        {R"(<object><star/></object>)", R"(an object with the element "star" is not supported)"},
        {R"(<object template="none.tx"/>)", "maps/none.tx: it is not among the files in memory"},
        {R"(<object template="a.lua"/>)", "maps/a.lua: only Tiled's XML and JSON are read"},
        {R"(<object><properties><property name="a" type="list"/></properties></object>)",
         R"(the property "a" is a list)"},
        {R"(<object>)", "this is not XML: mismatched tag"},
    };
    const Prefabs prefabs = *prefabs_from(prefabs_text);
    for (const auto& [object, message] : cases) {
        EXPECT_THAT(error_of(level_of(in_layer(object), prefabs)),
                    testing::StartsWith(std::string{"maps/a.tmx:3: "} + message));
    }
}

TEST(Maps, WhatIsNotSupportedIsRefusedPlainly) {
    const auto error_in = [](const std::string& text) {
        return error_of(load_level({"a.tmx", {{"a.tmx", text}}}));
    };
    const std::string map = R"(<map width="1" height="1" tilewidth="8" tileheight="8")";
    EXPECT_THAT(error_in(map + R"( orientation="hexagonal"/>)"), HasSubstr("only orthogonal maps"));
    EXPECT_THAT(error_in("<tileset/>"), HasSubstr("not a map"));
    EXPECT_THAT(error_in(R"(<map width="1"/>)"), HasSubstr("\"height\" is missing"));
    EXPECT_THAT(error_in(map + R"(><objectgroup><object gid="5"/></objectgroup></map>)"),
                HasSubstr("tile 5 is in none"));
    EXPECT_THAT(error_in(R"(<!DOCTYPE map [<!ENTITY a "b">]>)" + map + "/>"),
                HasSubstr("may not declare XML entities"));
    EXPECT_EQ(error_in(R"(<!DOCTYPE map SYSTEM "map.dtd">)" + map + "/>"), "no error");
    std::string deep = map + ">";
    for (int i = 0; i < 100'000; ++i) {
        deep += "<group>";
    }
    EXPECT_THAT(error_in(deep), HasSubstr("more than 64 deep"));
    EXPECT_THAT(error_of(level_of("", {}, {.pixels_per_unit = 0})), HasSubstr("must be above 0"));
}

} // namespace objects_test
