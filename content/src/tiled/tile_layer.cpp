#include "tiled/tile_layer.hpp"

#include <retick/core/detail/base/names.hpp>

#define ZLIB_CONST
#include <zlib.h>
#ifdef RETICK_WITH_ZSTD
#include <zstd.h>
#endif

#include <algorithm>
#include <charconv>
#include <cstring>

namespace retick::detail {
namespace {

constexpr std::int64_t max_layer_cells = std::int64_t{4096} * 4096;
constexpr std::string_view white_space = " \t\r\n";

Error bad_cells(const std::string& problem) {
    return {ErrorCode::corrupt, problem};
}

Error wrong_cell_count(std::span<Tile> tiles) {
    return bad_cells("its data does not hold exactly " + std::to_string(tiles.size()) + " tiles");
}

Result<> decode_csv(std::string_view text, std::span<Tile> tiles) {
    const auto skip_space = [&] {
        text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
    };
    for (Tile& tile : tiles) {
        skip_space();
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), tile.bits);
        const std::string_view cell = text.substr(0, text.find(','));
        if (error != std::errc{} ||
            cell.find_first_not_of(white_space, static_cast<std::size_t>(end - text.data())) !=
                std::string_view::npos) {
            return text.empty() ? wrong_cell_count(tiles)
                                : bad_cells(in_quotes(cell) + " is not the number of a tile");
        }
        text.remove_prefix(std::min(cell.size() + 1, text.size()));
    }
    skip_space();
    return text.empty() ? Result<>{} : wrong_cell_count(tiles);
}

Result<std::vector<unsigned char>> decode_base64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::vector<unsigned char> bytes;
    std::size_t bits = 0;
    unsigned count = 0;
    for (const char letter : text.substr(0, text.find_last_not_of("= \t\r\n") + 1)) {
        if (const std::size_t digit = digits.find(letter); digit != std::string_view::npos) {
            bits = bits << 6U | digit;
            if (count += 6; count >= 8) {
                count -= 8;
                bytes.push_back(static_cast<unsigned char>(bits >> count));
            }
        } else if (white_space.find(letter) == std::string_view::npos) {
            return bad_cells("its data is not base64");
        }
    }
    return bytes;
}

/// For zlib and gzip alike.
bool inflate_exactly(std::span<const unsigned char> stored, std::span<Tile> tiles) {
    z_stream stream{};
    stream.next_in = stored.data();
    stream.avail_in = static_cast<uInt>(stored.size());
    stream.next_out = reinterpret_cast<unsigned char*>(tiles.data());
    stream.avail_out = static_cast<uInt>(tiles.size_bytes());
    constexpr int either_header = 32;
    const bool is_whole = inflateInit2(&stream, MAX_WBITS + either_header) == Z_OK &&
                          inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return is_whole;
}

Result<> decompress_cells(std::span<const unsigned char> stored, std::string_view compression,
                          std::span<Tile> tiles) {
    bool is_whole = false;
    if (compression.empty()) {
        is_whole = stored.size() == tiles.size_bytes();
        std::copy_n(stored.begin(), is_whole ? stored.size() : 0,
                    reinterpret_cast<unsigned char*>(tiles.data()));
    } else if (compression == "zlib" || compression == "gzip") {
        is_whole = inflate_exactly(stored, tiles);
#ifdef RETICK_WITH_ZSTD
    } else if (compression == "zstd") {
        is_whole = ZSTD_decompress(tiles.data(), tiles.size_bytes(), stored.data(), stored.size()) ==
                   tiles.size_bytes();
#endif
    } else {
        return Error{ErrorCode::unsupported,
                     "this build cannot read the compression " + in_quotes(compression)};
    }
    return is_whole ? Result<>{} : wrong_cell_count(tiles);
}

class GridReader {
public:
    GridReader(TiledReader& reader, const Node& node, TileLayer& layer)
        : reader_(reader), node_(node), layer_(layer),
          encoding_(reader.get<std::string>(node, "encoding", "csv")),
          compression_(reader.get<std::string>(node, "compression")) {}

    void read(bool is_infinite) {
        if (const std::span<const Node> chunks = reader_.items(node_, "chunks"); !chunks.empty()) {
            read_chunks(chunks);
        } else if (is_infinite) {
            decode(node_, {});
        } else if (make_room({.width = reader_.need(node_, "width", 1),
                              .height = reader_.need(node_, "height", 1)})) {
            decode(node_, layer_.tiles);
        }
    }

private:
    struct Area {
        std::int64_t x = 0, y = 0, width = 0, height = 0;
    };

    void refuse(const Node& node, const Error& error) {
        reader_.refuse(node, "layer " + in_quotes(layer_.name) + ": " + error.message, error.code);
    }

    bool make_room(Area area) {
        if (area.width > max_layer_cells || area.height > max_layer_cells ||
            area.width * area.height > max_layer_cells) {
            refuse(node_, {ErrorCode::too_large, "it is " + std::to_string(area.width) + " by " +
                                                     std::to_string(area.height) +
                                                     ", and the limit is 16,777,216 cells"});
        }
        if (!reader_.ok() ||
            !reader_.spend(static_cast<std::uint64_t>(area.width * area.height) * sizeof(Tile), node_)) {
            return false;
        }
        layer_.first = {static_cast<std::int32_t>(area.x), static_cast<std::int32_t>(area.y)};
        layer_.width = static_cast<std::int32_t>(area.width);
        layer_.height = static_cast<std::int32_t>(area.height);
        layer_.tiles.resize(static_cast<std::size_t>(area.width * area.height));
        return true;
    }

    void read_chunks(std::span<const Node> nodes) {
        std::vector<Area> chunks;
        std::int64_t left = INT32_MAX, top = INT32_MAX, right = INT32_MIN, bottom = INT32_MIN;
        for (const Node& node : nodes) {
            const Area& chunk = chunks.emplace_back(
                Area{reader_.get<std::int32_t>(node, "x"), reader_.get<std::int32_t>(node, "y"),
                     reader_.need(node, "width", 1), reader_.need(node, "height", 1)});
            left = std::min(left, chunk.x);
            top = std::min(top, chunk.y);
            right = std::max(right, chunk.x + chunk.width);
            bottom = std::max(bottom, chunk.y + chunk.height);
        }
        make_room({left, top, right - left, bottom - top});
        std::vector<Tile> tiles;
        for (std::size_t i = 0; i < chunks.size() && reader_.ok(); ++i) {
            const Area& chunk = chunks[i];
            const auto cells = static_cast<std::size_t>(chunk.width * chunk.height);
            if (reader_.spend(cells * sizeof(Tile), nodes[i])) { // chunks may overlap
                tiles.resize(cells);
                decode(nodes[i], tiles);
            }
            for (std::int64_t row = 0; row < chunk.height && reader_.ok(); ++row) {
                std::copy_n(&tiles[static_cast<std::size_t>(row * chunk.width)], chunk.width,
                            &layer_.tiles[static_cast<std::size_t>((chunk.y - top + row) * layer_.width +
                                                                   chunk.x - left)]);
            }
        }
    }

    Result<> decode_text(const Node& data, std::span<Tile> tiles) const {
        if (!data.items.empty()) {
            return bad_cells(data.items[0].description() + " is not the number of a tile");
        }
        if (encoding_ == "csv") {
            return decode_csv(data.text, tiles);
        }
        if (encoding_ != "base64") {
            return Error{ErrorCode::unsupported,
                         "the encoding " + in_quotes(encoding_) + " is not supported"};
        }
        const auto stored = decode_base64(data.text);
        return stored ? decompress_cells(*stored, compression_, tiles) : stored.error();
    }

    void decode(const Node& holder, std::span<Tile> tiles) {
        const Node* const data = holder.find("data");
        // An empty layer of an infinite map has no chunk at all.
        if (tiles.empty() &&
            (data == nullptr || data->text.find_first_not_of(white_space) == std::string::npos)) {
            return;
        }
        if (const Result<> decoded = data != nullptr ? decode_text(*data, tiles) : wrong_cell_count(tiles);
            !decoded) {
            refuse(data != nullptr ? *data : holder, decoded.error());
        }
    }

    TiledReader& reader_;
    const Node& node_;
    TileLayer& layer_;
    std::string encoding_;
    std::string compression_;
};

} // namespace

void read_grid(TiledReader& reader, const Node& node, bool is_infinite, TileLayer& layer) {
    GridReader{reader, node, layer}.read(is_infinite);
}

} // namespace retick::detail
