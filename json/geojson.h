#pragma once

// Geometries as RFC 7946 has them: in longitudes and latitudes, or else in a raster's own coordinates.

#include <span>
#include <string>

#include "solver/map/map.h"

namespace astar {

// Throws unless the map has a place in the world.
void check_geojson_fits(const Map& map);

// What stands around the features of a collection.
std::string features_begin(const Map& map);
inline constexpr std::string_view kFeaturesEnd = "\n]}\n";

void append_geojson(std::string& out, const Map& map, Point point);
// A LineString or, where the line crosses the antimeridian, a MultiLineString that is cut there.
void append_geojson(std::string& out, const Map& map, std::span<const Point> line);

}  // namespace astar
