#pragma once

// Geometries as GeoJSON (RFC 7946).

#include <span>
#include <string>

#include "solver/map/map.h"

namespace astar {

void append_geometry(std::string& out, Point point, Coordinates coordinates);
// A LineString or, where the line crosses the antimeridian, a MultiLineString that is cut there.
void append_geometry(std::string& out, std::span<const Point> line, Coordinates coordinates);

}  // namespace astar
