#pragma once

#include <cstdint>
#include <vector>

#include "readers/json_file.h"

namespace astar::formats::tiled {

// The `count` tile numbers of a layer, or of a chunk of it, row by row. A flipped tile is the same tile, and
// 0 is none.
std::vector<std::uint32_t> tile_numbers(const Json& layer, const Json& data, std::size_t count);

}  // namespace astar::formats::tiled
