#pragma once

// Geometries as RFC 7946 has them, from longitudes and latitudes.

#include <span>
#include <string>

#include "solver/map/node.h"

namespace astar {

void append_geojson(std::string& out, Point point);
// A LineString or, where the line crosses the antimeridian, a MultiLineString that is cut there.
void append_geojson(std::string& out, std::span<const Point> line);

}  // namespace astar
