// Tile layers in each encoding, made here with zlib and zstd themselves.
#include "content/game.hpp"

#include <retick/content/level.hpp>
#include <retick/core/random.hpp>
#include <retick/snapshot/hash_assets.hpp>

#include <gmock/gmock.h>
#include <zlib.h>
#if RETICK_HAS_ZSTD
#include <zstd.h>
#endif

#include <bitset>

namespace grids_test {

using namespace retick;
using rich::error_of;
using testing::HasSubstr;

std::string base64(const std::string& bytes) {
    std::string bits;
    for (const char byte : bytes) {
        bits += std::bitset<8>{static_cast<unsigned char>(byte)}.to_string();
    }
    std::string text;
    for (std::size_t at = 0; at < bits.size(); at += 6) {
        text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
            [std::bitset<6>{(bits.substr(at, 6) + "0000").substr(0, 6)}.to_ulong()];
    }
    return text.append((4 - text.size() % 4) % 4, '=');
}

std::string compressed(std::string bytes, const std::string& compression) {
    std::string out(bytes.size() + 100, '\0');
    if (compression == "zlib" || compression == "gzip") {
        z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                        .avail_in = static_cast<uInt>(bytes.size()),
                        .next_out = reinterpret_cast<Bytef*>(out.data()),
                        .avail_out = static_cast<uInt>(out.size())};
        deflateInit2(&stream, 6, Z_DEFLATED, compression == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
        deflate(&stream, Z_FINISH);
        deflateEnd(&stream);
        return out.substr(0, stream.total_out);
    }
#if RETICK_HAS_ZSTD
    if (compression == "zstd") {
        return out.substr(0, ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), 3));
    }
#endif
    return bytes;
}

struct Format {
    bool is_json;
    std::string encoding; // empty for XML's elements
    std::string compression{};

    [[nodiscard]] std::string cells(const std::vector<Tile>& tiles) const {
        if (encoding == "base64") {
            const std::string text = base64(
                compressed({reinterpret_cast<const char*>(tiles.data()), 4 * tiles.size()}, compression));
            return is_json ? '"' + text + '"' : "\r\n   " + text + "\r\n  ";
        }
        std::string text;
        for (const Tile tile : tiles) {
            const std::string id = std::to_string(tile.bits);
            text += encoding.empty() ? (tile.bits != 0 ? "<tile gid=\"" + id + "\"/>\n" : "<tile/>")
                                     : (text.empty() ? "" : ",\n") + id;
        }
        return is_json ? '[' + text + ']' : text;
    }

    [[nodiscard]] std::string chunk(int x, int y, const std::vector<Tile>& tiles) const {
        const std::string left = std::to_string(x), top = std::to_string(y);
        return is_json ? R"({"width": 4, "height": 3, "x": )" + left + R"(, "y": )" + top + R"(, "data": )" +
                             cells(tiles) + "}"
                       : R"(<chunk width="4" height="3" x=")" + left + R"(" y=")" + top + "\">" +
                             cells(tiles) + "</chunk>\n";
    }

    [[nodiscard]] Result<Level> load(const std::string& data, bool is_infinite = false,
                                     const std::string& width = "4") const {
        if (is_json) {
            const std::string text =
                R"({"width": 4, "height": 3, "tilewidth": 8, "tileheight": 8, "infinite": )" +
                std::string{is_infinite ? "true" : "false"} +
                R"(, "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8}], "layers": [{"type": "tilelayer", "name": "a", "height": 3, "width": )" +
                width + R"(, "encoding": ")" + encoding + R"(", "compression": ")" + compression + "\", " +
                (is_infinite ? R"("chunks": [)" + data + "]" : R"("data": )" + data) + "}]}";
            return load_level({"a.tmj", {{"a.tmj", text}}});
        }
        const std::string text =
            R"(<map width="4" height="3" tilewidth="8" tileheight="8" infinite=")" +
            std::to_string(is_infinite ? 1 : 0) +
            R"("><tileset firstgid="1" tilewidth="8" tileheight="8"/><layer name="a" height="3" width=")" +
            width + "\"><data" +
            (encoding.empty() ? "" : " encoding=\"" + encoding + "\" compression=\"" + compression + '"') +
            ">" + data + "</data></layer></map>";
        return load_level({"a.tmx", {{"a.tmx", text}}});
    }
};

std::vector<Format> formats() {
    std::vector<Format> all{{false, ""}};
    for (const bool is_json : {false, true}) {
        all.push_back({is_json, "csv"});
        for (const char* compression : {"", "zlib", "gzip", RETICK_HAS_ZSTD != 0 ? "zstd" : ""}) {
            all.push_back({is_json, "base64", compression});
        }
    }
    return all;
}

std::vector<Tile> random_tiles(std::uint64_t seed, std::size_t count = 12) {
    Random random{seed};
    std::vector<Tile> tiles(count);
    for (Tile& tile : tiles) {
        tile.bits = random.below(4) == 0 ? 0 : static_cast<std::uint32_t>(random.next()) | 1U;
    }
    return tiles;
}

TEST(Grids, EveryEncodingGivesTheSameLevel) {
    const std::vector<Tile> tiles = random_tiles(1);
    const Hash first = hash_assets(*formats()[0].load(formats()[0].cells(tiles)));
    for (const Format& format : formats()) {
        const auto level = format.load(format.cells(tiles));
        ASSERT_TRUE(level) << error_of(level);
        EXPECT_EQ(level->layer("a").tiles, tiles);
        EXPECT_EQ(level->layer("a").at({1, 2}), tiles[9]);
        EXPECT_EQ(level->layer("a").at({4, 0}), Tile{});
        EXPECT_EQ(hash_assets(*level), first);
        EXPECT_NE(hash_assets(*format.load(format.cells(random_tiles(2)))), first);
    }
}

TEST(Grids, TheChunksOfAnInfiniteMapBecomeOneGrid) {
    const std::vector<Tile> near = random_tiles(1), far = random_tiles(2);
    for (const Format& format : formats()) {
        const auto level = format.load(
            format.chunk(8, 0, far) + (format.is_json ? "," : "") + format.chunk(-4, -3, near), true);
        ASSERT_TRUE(level) << error_of(level);
        for (int y = -5; y < 5; ++y) {
            for (int x = -6; x < 14; ++x) {
                const auto in = [&](const std::vector<Tile>& tiles, int left, int top) {
                    const int index = (y - top) * 4 + x - left;
                    return x >= left && x < left + 4 && y >= top && y < top + 3
                               ? tiles[static_cast<std::size_t>(index)].bits
                               : 0;
                };
                ASSERT_EQ(level->layers[0].at({x, y}).bits, in(near, -4, -3) + in(far, 8, 0));
            }
        }
        EXPECT_TRUE(format.load("", true)->layers[0].tiles.empty());
    }
}

TEST(Grids, DataOfAnotherSizeIsRefused) {
    for (const Format& format : formats()) {
        for (const std::size_t count : {0U, 11U, 13U}) {
            EXPECT_THAT(error_of(format.load(format.cells(random_tiles(1, count)))),
                        HasSubstr("layer \"a\": its data does not hold exactly 12 tiles"));
        }
        EXPECT_THAT(error_of(format.load(format.cells({}), false, "2000000000")),
                    HasSubstr("the limit is 16,777,216 cells"));
        const std::string apart = format.chunk(INT32_MIN, 0, {}) + (format.is_json ? "," : "") +
                                  format.chunk(INT32_MAX, INT32_MAX, {});
        EXPECT_THAT(error_of(format.load(apart, true)), HasSubstr("the limit is 16,777,216 cells"));
    }
    EXPECT_THAT(error_of(Format{false, "csv"}.load("1,2x")), HasSubstr("\"2x\" is not the number of a tile"));
    EXPECT_THAT(error_of(Format{true, "csv"}.load("[1,-2]")),
                HasSubstr("\"-2\" is not the number of a tile"));
    EXPECT_THAT(error_of(Format{false, "base64"}.load("A$")), HasSubstr("not base64"));
    EXPECT_THAT(error_of(Format{false, "base64", "lz4"}.load("AAAA")),
                HasSubstr("cannot read the compression \"lz4\""));
}

TEST(Grids, APointLiesInTheCellThatStartsAtOrBeforeIt) {
    const Level level{.cell_size = {24, 24}};
    EXPECT_EQ(level.cell_at({24, 24 - Fixed::epsilon()}), (Cell{1, 0}));
    EXPECT_EQ(level.cell_at({-Fixed::epsilon(), -24}), (Cell{-1, -1}));
}

} // namespace grids_test
