// Loads a map from XML and from JSON, and uses all of whatever loads. Zero bytes part the map, its tileset
// and its template.
#include "content/game.hpp"
#include "fuzz_target.hpp"

#include <retick/content/level.hpp>
#include <retick/snapshot/hash_assets.hpp>
#include <retick/snapshot/save.hpp>

std::vector<fuzz::Bytes> fuzz::seeds() {
    const std::string xml[] = {
        R"(<map width="2" height="1" tilewidth="8" tileheight="8" infinite="0"><tileset firstgid="1" source="set.tsx"/>
<layer name="a" width="2" height="1"><data encoding="base64" compression="zlib">eJxjZGBgYAJiAAAYAAQ=</data></layer>
<group offsetx="1"><layer width="2" height="1"><data><chunk x="-2" y="0" width="2" height="1"><tile gid="1"/><tile/></chunk></data></layer>
<objectgroup><object id="1" template="t.tx" rotation="30"/><object id="2" type="a"><polygon points="0,0 1,2"/><properties>
<property name="Aim.target" value="1"/><property name="waits" value="[1]"/><property name="Unit" type="class"><properties>
<property name="team" value="red"/></properties></property></properties></object></objectgroup></group></map>)",
        R"(<tileset tilewidth="8" tileheight="8" objectalignment="top"><tile id="0" type="a"><image source="a.png" width="3"/>
<objectgroup><object width="2"><ellipse/></object></objectgroup></tile></tileset>)",
        R"(<template><tileset firstgid="1" source="set.tsx"/><object gid="1"/></template>)"};
    const std::string json[] = {
        R"({"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1, "source": "set.tsj"}], "layers": [
{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 0]}, {"type": "objectgroup", "objects": [{"id": 1, "template": "t.tj",
"polyline": [{"x": 1, "y": 2}], "properties": [{"name": "Place", "type": "class", "value": {"at": {"x": 1}}}]}]}]})",
        R"({"tilewidth": 8, "tileheight": 8, "tiles": [{"id": 0, "class": "a"}]})",
        R"({"tileset": {"firstgid": 1, "source": "set.tsj"}, "object": {"gid": 1}})"};
    std::vector<Bytes> all;
    for (const std::string* parts : {xml, json}) {
        const std::string text = parts[0] + '\0' + parts[1] + '\0' + parts[2];
        const auto bytes = std::as_bytes(std::span{text});
        all.emplace_back(bytes.begin(), bytes.end());
    }
    return all;
}

void fuzz::run(std::span<const std::byte> input) {
    using namespace retick;
    static const Schema schema = rich::content_schema({.max_entities = 256, .max_list_bytes = 1 << 16});
    static const Prefabs prefabs =
        *rich::prefabs_from(R"({"a": {"Route": {"legs": [{}]}, "children": {"b": {}}}})");
    MemoryFiles files;
    std::string_view rest{reinterpret_cast<const char*>(input.data()), input.size()};
    for (const std::string name : {"map.tm", "set.ts", "t.t"}) {
        const std::string_view part = rest.substr(0, rest.find('\0'));
        files[name + 'x'] = files[name + 'j'] = part;
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    }
    for (const char* name : {"map.tmx", "map.tmj"}) {
        const Result<Level> level = load_level({name, files}, prefabs);
        if (!level) {
            continue;
        }
        static_cast<void>(hash_assets(*level));
        for (const TileLayer& layer : level->layers) {
            const Tile tile = layer.at(level->cell_at(layer.offset));
            detail::require(!tile || level->tileset_of(tile) != nullptr, "a tile has no tileset");
        }
        World world{schema};
        static_cast<void>(
            spawn_objects(world, *level, [](Entity /*entity*/, const LevelObject& /*object*/) {}));
        World again{schema};
        detail::require(static_cast<bool>(world_from_bytes(*world_to_bytes(world), again)),
                        "a spawned world does not load");
    }
}
