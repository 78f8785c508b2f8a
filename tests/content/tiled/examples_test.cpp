// The example maps of Debian's package `tiled`, against what Tiled itself exports for them.
#include "content/game.hpp"
#include "support/folder.hpp"

#include <retick/content/level.hpp>
#include <retick/snapshot/hash_assets.hpp>

#include <gmock/gmock.h>

#include <fstream>

namespace examples_test {

using namespace retick;
namespace fs = std::filesystem;

class TiledExamples : public testing::Test {
protected:
    void SetUp() override {
        const fs::path installed = "/usr/share/doc/tiled/examples";
        if (!fs::exists(installed / "desert.tmx")) {
            GTEST_SKIP() << "install Debian's package tiled, with its examples";
        }
        fs::copy(installed, folder / "maps", fs::copy_options::recursive);
        ASSERT_TRUE(run("gunzip -r maps"));
    }

    [[nodiscard]] bool run(const std::string& command) const {
        const std::string home = "'" + (folder / "").string() + "'";
        return std::system(("cd " + home + " && HOME=" + home + " XDG_RUNTIME_DIR=" + home +
                            " DBUS_SESSION_BUS_ADDRESS=disabled: QT_QPA_PLATFORM=offscreen " + command +
                            " 2>>errors")
                               .c_str()) == 0;
    }

    support::Folder folder;
};

/// Tiled exports each tile's id within its tileset, with the flags of its flips, or -1 for an empty cell.
std::string as_csv(const Level& level, const TileLayer& layer) {
    std::string text;
    for (std::size_t i = 0; i < layer.tiles.size(); ++i) {
        const Tile tile = layer.tiles[i];
        text += tile ? std::to_string(static_cast<std::int32_t>(tile.bits - level.tileset_of(tile)->first_id))
                     : "-1";
        text += (i + 1) % static_cast<std::size_t>(layer.width) == 0 ? '\n' : ',';
    }
    return text;
}

TEST_F(TiledExamples, EachOrthogonalMapHasTheTilesAndObjectsThatTiledExports) {
    std::size_t layers = 0;
    std::size_t objects = 0;
    for (const std::string name :
         {"desert", "sewers", "orthogonal-outside", "perspective_walls", "rpg/island",
          "sticker-knight/map/sandbox", "sticker-knight/map/sandbox2", "sewer_automap/sewers"}) {
        SCOPED_TRACE(name);
        const std::string stem = (folder / "maps/").string() + name;
        const auto level = load_level(stem + ".tmx");
        ASSERT_TRUE(level) << rich::error_of(level);
        const std::string source = std::string{" maps/"}.append(name).append(".tmx maps/").append(name);
        // The first export keeps the outside files, and in the second Tiled has applied them itself.
        for (const std::string options : {"", "--embed-tilesets --detach-templates "}) {
            ASSERT_TRUE(run(("tiled " + options).append("--export-map json").append(source).append(".tmj")));
            auto exported = load_level(stem + ".tmj");
            ASSERT_TRUE(exported) << rich::error_of(exported);
            if (name == "perspective_walls") {
                exported->tilesets.at(0).columns =
                    0; // its file does not say, and Tiled opens the image to see
            }
            EXPECT_EQ(hash_assets(*exported), hash_assets(*level)) << options;
        }
        ASSERT_TRUE(run("tiled --export-map csv" + source + ".csv"));
        for (const TileLayer& layer : level->layers) {
            std::ifstream csv{stem + (level->layers.size() > 1 ? "_" + layer.name : "") + ".csv"};
            EXPECT_EQ(as_csv(*level, layer), std::string(std::istreambuf_iterator{csv}, {})) << layer.name;
        }
        layers += level->layers.size();
        objects += level->objects.size();
    }
    EXPECT_GT(layers, 10U);
    EXPECT_GT(objects, 200U);
}

TEST_F(TiledExamples, EachOtherMapLoadsOrIsRefusedForItsOrientation) {
    int maps = 0;
    for (const fs::directory_entry& file : fs::recursive_directory_iterator{folder / "maps"}) {
        if (file.path().extension() == ".tmx") {
            const std::string name = file.path().filename().string();
            const bool is_orthogonal =
                name.find("isometric") == std::string::npos && name.find("hexagonal") == std::string::npos;
            EXPECT_THAT(rich::error_of(load_level(file.path())),
                        testing::HasSubstr(is_orthogonal ? "no error" : "only orthogonal maps"));
            ++maps;
        }
    }
    EXPECT_GE(maps, 20);
}

} // namespace examples_test
