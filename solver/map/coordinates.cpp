#include "solver/map/coordinates.h"

#include <astar_plugin.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "solver/fail.h"

namespace astar {

void check_point(Point point, Coordinates coordinates) {
  if (!(std::abs(point.x) <= kMaxCost && std::abs(point.y) <= kMaxCost)) {
    reject("{},{} is not a finite position", point.x, point.y);
  }
  if (coordinates == Coordinates::geographic && (std::abs(point.x) > 360 || std::abs(point.y) > 90)) {
    reject("{},{} is not a longitude and a latitude in degrees, in that order", point.x, point.y);
  }
}

UnitVector unit_vector(Point longitude_latitude) {
  const double longitude = longitude_latitude.x * (std::numbers::pi / 180);
  const double latitude = longitude_latitude.y * (std::numbers::pi / 180);
  return {std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude),
          std::sin(latitude)};
}

Point3 in_space(Point point, Coordinates coordinates) {
  if (coordinates != Coordinates::geographic) return {point.x, point.y};
  const auto [x, y, z] = unit_vector(point);
  return {x, y, z};
}

double great_circle(const UnitVector& from, const UnitVector& to) {
  double squared = 0;
  for (int axis = 0; axis < 3; ++axis) squared += (from[axis] - to[axis]) * (from[axis] - to[axis]);
  return 2 * ASTAR_PLUGIN_EARTH_RADIUS * std::asin(std::min(std::sqrt(squared) / 2, 1.0));
}

}  // namespace astar
