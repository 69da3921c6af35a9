#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "readers/format.h"
#include "readers/json_file.h"

namespace astar::formats::tiled {

// What the designer has said of a tile.
struct Tile {
  std::string class_name;
  std::optional<double> cost;
};

// The cost that a tile's or a layer's properties give it, such as `cost` or `collides`.
std::optional<double> cost_in_properties(const Json& properties);

// By their numbers in the map, those tiles of which anything is said. It opens the tilesets that the map
// names.
std::map<std::uint32_t, Tile> described_tiles(const Json& map, const OpenFile& open_beside);

}  // namespace astar::formats::tiled
