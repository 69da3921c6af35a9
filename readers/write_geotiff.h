#pragma once

#include <span>
#include <string>

#include "solver/map/map.h"

namespace astar {

// The bytes of a GeoTIFF that lies where the grid does, with a number for each cell, row by row. A number
// that is infinite or negative is written as the no-data value, -9999.
std::string to_geotiff(const Map& grid, std::span<const double> numbers);

}  // namespace astar
