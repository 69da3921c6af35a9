#pragma once

#include <string_view>
#include <vector>

#include "solver/map/node.h"

namespace astar::formats {

// The points of "LINESTRING (x y, ...)", as well-known text has it. There are none for any other geometry, or
// for text that is no geometry. Throws for a line string that is damaged.
std::vector<Point> parse_line_string(std::string_view text);

}  // namespace astar::formats
